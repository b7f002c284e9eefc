package Game::RoyalUr::Rules;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Engine qw(ONGOING);
use Game::RoyalUr::XS     qw(complain is_a known_options shown views);

our $VERSION = '0.03';

my @SIDES = qw(light dark);

sub new {
    my ($class, @pairs) = @_;
    my $option = known_options([qw(rules position first ply)], @pairs);
    my $rules  = Game::RoyalUr::XS::rules_fields($option->{rules});
    my $board  = Game::RoyalUr::Engine->new(pieces => $rules->{pieces}, position => $option->{position});
    $board->set_side(Game::RoyalUr::XS::side_number($option->{first})) if defined $option->{first};
    if (exists $option->{ply}) {
        my $ply = $option->{ply};
        complain('ply is a whole number, 0 or more, not ' . shown($ply))
            if ($ply // q{}) !~ /\A[0-9]+\z/ || $board->set_ply($ply)->ply != $ply;
    }
    return bless { rules => $rules, board => $board, tokens => [] }, ref $class || $class;
}

views(
    rules    => sub { +{ %{ $_[0]{rules} } } },
    side     => sub { $SIDES[ $_[0]{board}->side ] },
    ply      => sub { $_[0]{board}->ply },
    position => sub { $_[0]{board}->to_string },
    key      => sub { $_[0]{board}->key_hex },
    board    => sub { $_[0]{board}->clone },
    depth    => sub { scalar @{ $_[0]{tokens} } },
    status   => sub { (qw(ongoing won drawn))[ $_[0]{board}->status($_[0]{rules}) ] },
    is_over  => sub { $_[0]{board}->status($_[0]{rules}) != ONGOING },
    how      => sub { (undef, qw(home ply_cap))[ $_[0]{board}->how($_[0]{rules}) ] },
    winner   => \&_winner,
);

sub _winner {
    my ($self) = @_;
    my $side = $self->{board}->winner($self->{rules});
    return $side < 0 ? undef : $SIDES[$side];
}

sub hand {
    my ($self, $side) = @_;
    return $self->{board}->hand(Game::RoyalUr::XS::side_number($side));
}

sub home {
    my ($self, $side) = @_;
    return $self->{board}->home(Game::RoyalUr::XS::side_number($side));
}

sub moves {
    my ($self, $roll) = @_;
    return $self->{board}->moves($self->is_over ? 0 : $roll, $self->{rules});
}

sub apply {
    my ($self, $move) = @_;
    complain(shown($move) . ' is not a Game::RoyalUr::Move') if !is_a($move, 'Game::RoyalUr::Move');
    return undef                                             if $self->is_over || ($move->side // q{}) ne $self->side;
    my $token = $self->{board}->apply($move, $self->{rules}) // return undef;
    push @{ $self->{tokens} }, $token;
    return $move;
}

sub forfeit {
    my ($self) = @_;
    return 0 if $self->is_over;
    push @{ $self->{tokens} }, $self->{board}->forfeit;
    return 1;
}

sub undo {
    my ($self) = @_;
    my $token = pop @{ $self->{tokens} } // return 0;
    $self->{board}->unapply($token);
    return 1;
}

1;

__END__

=head1 NAME

Game::RoyalUr::Rules - a board with a rule set and an undo stack, but no dice

=head1 SYNOPSIS

    use Game::RoyalUr::Rules;

    my $table = Game::RoyalUr::Rules->new(rules => 'masters', first => 'dark');
    my ($move) = $table->moves(3);
    $table->apply($move);
    print $table->side, "\n";     # light
    $table->undo;
    print $table->depth, "\n";    # 0

=head1 DESCRIPTION

For programs that supply their own rolls, such as searches. Sides are C<light> and C<dark>.

=head1 METHODS

=over

=item new(rules => RULES, position => TEXT, first => SIDE, ply => N)

All are optional, and a bad one croaks. RULES is as for L<Game::RoyalUr::Engine>. C<first> overrides the position's side.
The position's pieces are not counted.

=item rules, board

A copy of the rule set's fields, and a copy of the L<board|Game::RoyalUr::Engine>.

=item side, ply, position, key, hand(SIDE), home(SIDE)

Where things stand. There is a side to move even after the end.

=item status, is_over, how, winner

C<ongoing>, C<won> or C<drawn>; true after the end; C<home>, C<ply_cap> or undef; a side or undef.

=item moves(ROLL)

The moves for a roll, or their number in scalar context. There are none after the end.

=item apply(MOVE)

Makes the move without asking whether it is legal, and returns it. Returns undef instead if the game is over, it is the
other side's turn, or the piece is not there.

=item forfeit

Passes the turn and returns 1; 0 after the end.

=item undo, depth

Takes back one C<apply> or C<forfeit> and returns 1, or 0 if there is none; and how many there are to take back.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
