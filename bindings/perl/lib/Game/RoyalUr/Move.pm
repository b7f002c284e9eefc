package Game::RoyalUr::Move;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(known_options);

our $VERSION = '0.03';

# In the order of the enum in xs/move.h, which has the accessors.
my @FIELDS = qw(side roll from to from_step to_step from_cell to_cell captures rosette home);

sub new {
    my ($class, @pairs) = @_;
    my $fields = known_options(\@FIELDS, @pairs);
    $fields->{$_} //= 0 for qw(captures rosette home);
    return bless [ @{$fields}{@FIELDS} ], ref $class || $class;
}

sub trace {
    my ($self) = @_;
    my $steps  = join '>', map { $_ // q{} } $self->from_step, $self->to_step;
    return $steps . ($self->captures ? 'x' : q{}) . ($self->rosette ? q{*} : q{});
}

sub TO_JSON {
    my ($self) = @_;
    return { move => join(q{-}, map { $_ // q{} } $self->from, $self->to), map { $_ => $self->$_ } @FIELDS };
}

1;

__END__

=head1 NAME

Game::RoyalUr::Move - one move, and what it does

=head1 SYNOPSIS

    use Game::RoyalUr;

    my $game = Game::RoyalUr->new(script => [ { roll => 4 } ], first => 'light');
    my ($move) = $game->legal;
    print $move->from, '-', $move->to, "\n";    # hand-a1
    print $move->trace, "\n";                   # 0>4*

=head1 DESCRIPTION

Games, boards and bots hand out moves. A move never changes, and its accessors die when given a value.

=head1 METHODS

=over

=item new(FIELDS)

Makes a move from any of the fields below, checking nothing. The three flags default to 0.

=item side, roll

C<light> or C<dark>, and the roll that the move uses.

=item from, to

Square names, or C<hand> and C<home>.

=item from_step, to_step

The same places, counted along the mover's route. The hand is 0, and home is one past the last square.

=item from_cell, to_cell

The same places as cells of L<Game::RoyalUr::Engine>; -1 for the hand and home.

=item captures, rosette, home

1 if the move takes a piece, ends on a rosette, or leaves the board; else 0.

=item trace

The two steps and the marks, such as C<< 5>8x* >>.

=item TO_JSON

A hash of the fields above, and of C<move>, the text that C<play> takes. A JSON encoder calls it under C<convert_blessed>.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
