package Game::RoyalUr::Notation;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Scalar::Util      qw(blessed reftype);
use Game::RoyalUr::XS qw(complain shown);

use constant +{ Game::RoyalUr::XS::position_faults() };

our $VERSION   = '0.02';
our @EXPORT_OK = (
    qw(square_ok parse_move format_move format_display format_forfeit validate_position parse_record format_record),
    grep {/\APOS_/} Game::RoyalUr::XS::position_faults(),
);
our %EXPORT_TAGS = (all => \@EXPORT_OK);

sub square_ok {
    my ($name) = @_;
    return Game::RoyalUr::XS::is_square($name);
}

sub parse_move {
    my ($text) = @_;
    return Game::RoyalUr::XS::move_parse($text);
}

sub format_move {
    my ($move) = @_;
    return Game::RoyalUr::XS::move_format(_places($move));
}

sub format_display {
    my ($move, $roll) = @_;
    my @marks = map { _field($move, $_) } qw(captures rosette);
    return Game::RoyalUr::XS::move_display(_places($move), $roll // _field($move, 'roll'), @marks);
}

sub format_forfeit {
    my ($roll) = @_;
    return Game::RoyalUr::XS::lost_turn_display($roll);
}

sub validate_position {
    my ($text) = @_;
    return Game::RoyalUr::XS::position_fault($text);
}

sub parse_record {
    my ($text) = @_;
    return Game::RoyalUr::XS::record_parse($text);
}

sub format_record {
    my ($record) = @_;
    my $rules = ref $record eq 'HASH' ? $record->{rules} : undef;
    $rules = $rules->name // $rules->as_hash if blessed $rules && $rules->can('as_hash');
    return Game::RoyalUr::XS::record_format($record, $rules);
}

sub _field {
    my ($move, $name) = @_;
    return scalar $move->$name if blessed $move && $move->can($name);
    return $move->{$name}      if (reftype($move) // q{}) eq 'HASH';
    return undef               if blessed $move;
    return complain('a move is an object or a hash reference, not ' . shown($move));
}

sub _places {
    my ($move) = @_;
    return join q{-}, map { _field($move, $_) // complain("the move has no '$_'") } qw(from to);
}

1;

__END__

=head1 NAME

Game::RoyalUr::Notation - moves, positions and records as text

=head1 SYNOPSIS

    use Game::RoyalUr::Notation qw(:all);

    my ($move) = parse_move('HAND-B1');
    print format_display($move, 3), "\n";                       # 3: hand-b1
    print validate_position('4xx2/8/4xx2 l 7 0 7 0'), "\n";     # 0

    my ($record) = parse_record("[rules finkel]\n[first dark]\n1. d 0: -\n");
    print $record->{turns}[0]{side}, "\n";                      # dark

=head1 TEXT FORMS

A B<move> is two places: C<hand-b1>, C<a2-d2>, C<g1-home>. Its display form adds the roll, C<x> for a capture and C<*> for a
rosette: C<3: a2-d2x*>.

A B<position> is rows 3, 2 and 1, the side to move, and the hand and home of light and then dark:
C<4xx2/8/2l1xx2 d 6 0 7 0>. In a row, C<l> and C<d> are pieces, a digit is so many empty squares, and C<xx> is the gap.

A B<record> is a game. Only its first two lines are required:

    [rules finkel]
    [first light]
    [position 4xx2/8/2l1xx2 l 6 0 7 0]
    1. l 3 0111: hand-b1
    2. d 0: -
    [result light resign]

A seeded game has C<[seed HEX]> before its turns, and then C<[opening N]> if N throws decided who starts.

=head1 FUNCTIONS

Exported on request, or all with C<:all>. Those that read never croak; those that write croak at what has no text.

=over

=item square_ok(NAME)

1 for the lower-case name of a square, else 0.

=item parse_move(TEXT)

C<({from, to}, undef)>, or C<(undef, WHY)> with C<empty>, C<shape>, C<place>, C<from_home> or C<to_hand>.

=item format_move(MOVE), format_display(MOVE, ROLL), format_forfeit(ROLL)

The two forms of a move object or hash, and the display form of a lost turn. ROLL defaults to the move's own.

=item validate_position(TEXT)

The first fault in the shape of a position, as one of these constants, which count from 0:

    POS_OK      none
    POS_NULL    there is no text
    POS_ROWS    there are not three rows
    POS_WIDTH   a row is not eight wide
    POS_LETTER  a row has an unknown character
    POS_GAP     something other than x is on the gap
    POS_X       an x is on a square
    POS_SIDE    the side is not l or d
    POS_COUNT   a count is not one digit from 0 to 7
    POS_FIELD   a field is missing, or more follows
    POS_LONG    there are 48 characters or more

=item parse_record(TEXT), format_record(RECORD)

The first gives C<(RECORD, undef)> or C<(undef, {line, error})>, and the second gives the same text back. Neither plays the
moves. RECORD is

    { rules, first, position, seed, opening, turns => [ { side, roll, faces, move } ], result => { winner, how } }

without the keys that the text lacks. C<rules> is a name or a hash, C<seed> is hex, a lost turn's C<move> is undef, and the
winner of a draw is C<draw>. The parser is strict; C<< Game::RoyalUr->load >> forgives what editors do to a file.

=back

=cut
