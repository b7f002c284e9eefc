package Game::RoyalUr::Engine;

use 5.014;
use strict;
use warnings;

use Exporter qw(import);
use Game::RoyalUr::Move;
use Game::RoyalUr::XS qw(complain from_header known_options options);

our $VERSION = '0.03';

my %CONSTANTS;

BEGIN {
    %CONSTANTS = (
        EMPTY      => 0,
        LIGHT      => 1,
        DARK       => 2,
        SIDE_LIGHT => from_header('LIGHT'),
        SIDE_DARK  => from_header('DARK'),
        CELLS      => from_header('SQUARES'),
        WIN        => from_header('CLASSIC_WIN'),
        WON        => from_header('BY_HOME'),
        DRAWN      => from_header('BY_PLY_CAP'),
        (map { $_ => from_header($_) } qw(ROUTE_SHORT ROUTE_LONG FILES ROWS ONGOING BY_HOME BY_PLY_CAP)),
        (map { $_ => from_header($_) } qw(PIECES_MAX MOVES_MAX ROLL_MAX DEPTH_MAX)),
        Game::RoyalUr::XS::position_faults(),
    );
}
use constant \%CONSTANTS;

our @EXPORT_OK   = (sort(keys %CONSTANTS), qw(other piece_of));
our %EXPORT_TAGS = (all => \@EXPORT_OK);

sub other {
    my ($side) = @_;
    return $side == SIDE_LIGHT ? SIDE_DARK : SIDE_LIGHT;
}

sub piece_of {
    my ($side) = @_;
    return $side == SIDE_LIGHT ? LIGHT : DARK;
}

sub new {
    my ($class, @pairs) = @_;
    complain('a board is made by new, of_string or clone, never from a pointer') if exists options(@pairs)->{_ptr};
    my $option = known_options([qw(pieces position)], @pairs);
    return Game::RoyalUr::XS::board_parse($class, $option->{position}) if defined $option->{position};
    return Game::RoyalUr::XS::board_new($class, exists $option->{pieces} ? $option->{pieces} : PIECES_MAX);
}

sub _ptr { return complain('_ptr is private') }    ## no critic (ProhibitUnusedPrivateSubroutines)

sub abi_version { return 5 }

sub all_cells {
    my @cells = (0 .. CELLS - 1);
    return @cells;
}

sub lift {
    my ($self, $cell) = @_;
    return $self->put($cell, EMPTY);
}

sub search {
    my ($self, $roll, @pairs) = @_;
    my $option = options(@pairs);
    my @known  = delete @{$option}{qw(rules weights depth budget)};
    complain("search has no option '$_'; it has rules, weights, depth, budget") for sort keys %{$option};
    return Game::RoyalUr::XS::board_search($self, $roll, @known);
}

sub STORABLE_freeze {
    my ($self) = @_;
    return Game::RoyalUr::XS::board_freeze($self);
}

sub STORABLE_thaw {
    my ($self, undef, $frozen) = @_;
    Game::RoyalUr::XS::board_thaw($self, $frozen);
    return;
}

1;

__END__

=head1 NAME

Game::RoyalUr::Engine - a board to edit, move on and search

=head1 SYNOPSIS

    use Game::RoyalUr::Engine qw(:all);

    my $board = Game::RoyalUr::Engine->new;
    my ($move) = $board->moves(2);
    my $token = $board->apply($move);
    print $board->to_string, "\n";           # 4xx2/8/2l1xx2 d 6 0 7 0
    $board->unapply($token);
    print $board->hand(SIDE_LIGHT), "\n";    # 7
    print $board->walk(3), "\n";             # 192

=head1 DESCRIPTION

A board is a position and a count of plies. It knows no rules and no roll, and lets you do illegal things. To play a
game, use L<Game::RoyalUr>.

Sides and cells are numbers here. Files a to h are 0 to 7, and rows 1 to 3 are 0 to 2.

RULES is always optional. It is C<finkel> (the default), C<masters>, C<blitz>, or a plain hash of the fields that differ
from finkel (see L<Game::RoyalUr::Variant>, whose C<as_hash> gives one). WEIGHTS is an optional hash of the integers
C<exposed>, C<rosette> and C<entry>. Anything else in their place croaks.

=head1 EXPORTS

On request, or all with C<:all>:

    EMPTY LIGHT DARK          what a cell holds
    SIDE_LIGHT SIDE_DARK      sides
    ROUTE_SHORT ROUTE_LONG    routes
    FILES ROWS CELLS PIECES_MAX MOVES_MAX ROLL_MAX WIN DEPTH_MAX
    ONGOING WON DRAWN         from status
    BY_HOME BY_PLY_CAP        from how
    POS_OK ... POS_LONG       from of_string; see Game::RoyalUr::Notation

=over

=item other(SIDE), piece_of(SIDE)

The opponent of a side, and the content of a cell that the side stands on.

=back

=head1 METHODS

=head2 Making boards

=over

=item new, new(pieces => N), new(position => TEXT)

An empty board with light to move and N (0 to 7, by default 7) in each hand, or the position given.

=item of_string(TEXT)

C<(BOARD, POS_OK)>, or C<(undef, CODE)>. It checks the shape of the text and not the number of pieces.

=item clone

An independent copy. L<Storable>'s C<dclone> and new threads make such copies too.

=item live, abi_version, ply_cap

How many boards exist now, the version of this interface (5), and the ply at which a game is drawn (15000).

=back

=head2 Reading and editing

A reader answers -1 to a number that is out of range. A setter ignores one, and always returns the board.

=over

=item at(CELL), put(CELL, CONTENT), lift(CELL)

=item hand(SIDE), set_hand(SIDE, N), home(SIDE), set_home(SIDE, N)

=item side, set_side(SIDE), ply, set_ply(N)

=item count(SIDE), consistent(N)

A side's pieces on the board, and whether each side has N in all.

=item to_string, key_hex

The position as text, and as 12 hex digits that leave out the hands.

=back

=head2 Tables

These work on the class too, and never croak at a number.

=over

=item cell_of(FILE, ROW), file_of(CELL), row_of(CELL), cell_name(CELL), is_rosette(CELL), all_cells

The layout. Without an answer the first three give -1, the name is undef and the flag is 0.

=item route_len(ROUTE), route_cell(ROUTE, SIDE, STEP), route_step(ROUTE, SIDE, CELL), route_shared(ROUTE, CELL)

The routes. Without an answer the first two give -1, and the others 0.

=item chances(DICE, ZERO_ROLLS)

A list of C<[ROLL, WEIGHT, DENOMINATOR]>, one for each possible roll.

=item rules(RULES), count_positions(RULES)

All the fields of a rule set, and its number of positions as a string of digits.

=back

=head2 Moving

=over

=item moves(ROLL, RULES)

The L<moves|Game::RoyalUr::Move> for a roll from 0 to 4, rearmost piece first; in scalar context, how many.

=item apply(MOVE, RULES), forfeit

Makes a move, legal or not, or passes the turn, and returns a token for C<unapply>. If the side to move has no piece where
the move begins, C<apply> returns undef and does nothing.

=item unapply(TOKEN)

Puts the board back as it was before that call. It croaks at any other string.

=item status(RULES), how(RULES), winner(RULES)

Whether the game is over, how (else 0) and who won (else -1).

=item walk(DEPTH, RULES)

The number of ways in which the next plies can go, as a string of digits. More than C<DEPTH_MAX> plies croaks. The time
grows tenfold with each ply, and a signal handler that dies ends the count.

=back

=head2 Choosing

=over

=item evaluate(SIDE, RULES, WEIGHTS)

What the position is worth to a side, in sixteenths of a step.

=item greedy(ROLL, RULES)

The index among C<moves> of the last capture, else the last rosette, else the last move; -1 without a move.

=item search(ROLL, rules => RULES, weights => WEIGHTS, depth => N, budget => N)

Searches ever deeper, up to C<depth> (at most, and by default, 32) or until C<budget> nodes (at most, and by default,
2,000,000,000) are spent. Returns C<{index, depth, value, nodes, stopped}>, where the index is -1 if there is nothing to
play. A signal handler that dies, as for C<alarm>, ends the search.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
