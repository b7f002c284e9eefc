package Game::RoyalUr::Error;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(complain known_options options readers shown);

our $VERSION = '0.03';

my @FIELDS  = qw(code message detail);
my @CODES   = map { $_->{code} } Game::RoyalUr::XS::refusals();
my %MESSAGE = map { $_->{code} => $_->{message} } Game::RoyalUr::XS::refusals();

readers(@FIELDS, 'hint');

sub new {
    my ($class, @pairs) = @_;
    my ($code, $message, $detail) = @{ known_options(\@FIELDS, @pairs) }{@FIELDS};
    my $usual = $class->message_for($code) // complain('no error has the code ' . shown($code));
    return bless { code => $code, message => $message // $usual, detail => $detail // {} }, ref $class || $class;
}

sub of {
    my ($class, $code, @detail) = @_;
    return $class->new(code => $code, detail => options(@detail));
}

sub TO_JSON {
    my ($self) = @_;
    return { map { $_ => $self->$_ } @FIELDS, 'hint' };
}

sub codes { return @CODES }

sub message_for {
    my (undef, $code) = @_;
    return $MESSAGE{ $code // q{} };
}

1;

__END__

=head1 NAME

Game::RoyalUr::Error - why a move or a record was refused

=head1 SYNOPSIS

    use Game::RoyalUr;

    my $game = Game::RoyalUr->new(script => [ { roll => 2 } ], first => 'light');
    $game->play('a2-c2');
    print $game->error->code, "\n";              # no_piece
    print $game->error->message, "\n";           # you have no piece there
    print $game->error->detail->{from}, "\n";    # a2

=head1 DESCRIPTION

A refusal is an answer, not an exception. Its code is the first of these that applies:

    code            when                                       detail
    game_over       the game has ended
    no_roll         a script or seedless record has run out
    bad_move        the text is not a move                     text, why
    no_piece        nothing stands where the move begins       from, to, roll
    not_your_piece  the opponent's piece stands there          from, to, roll
    wrong_distance  the roll does not reach the target         from, to, roll
    own_piece       the mover's piece stands on the target     from, to, roll
    safe_rosette    a protected piece stands on the target     from, to, roll
    overshoot       the roll goes past home                    from, to, roll
    bad_record      a record is malformed                      line, why
                    or contradicts the game                    ply, why

An illegal move in a record keeps its own code and gains the detail C<ply>.

=head1 METHODS

=over

=item of(CODE, DETAIL), new(code => CODE, detail => HASH)

An error with this code, where DETAIL is key-value pairs. An unknown code croaks.

=item code, message, detail

The code, its sentence, and a hash reference of particulars.

=item hint

What the player may have meant, such as a move in the dataset's names for the squares; usually undef.

=item TO_JSON

A hash of those four, for a JSON encoder.

=item codes, message_for(CODE)

The ten codes in order, and the sentence of one (undef if there is no such code).

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
