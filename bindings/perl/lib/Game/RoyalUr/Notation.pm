package Game::RoyalUr::Notation;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Scalar::Util      qw(blessed reftype);
use Game::RoyalUr::XS ();

use constant +{ Game::RoyalUr::XS::position_faults() };

our $VERSION   = '0.03';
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
    return join q{-}, map { _field($move, $_) } qw(from to);
}

sub format_display {
    my ($move, $roll) = @_;
    my $marks = (_field($move, 'captures') ? 'x' : q{}) . (_field($move, 'rosette') ? q{*} : q{});
    return ($roll // _field($move, 'roll')) . ': ' . format_move($move) . $marks;
}

sub format_forfeit {
    my ($roll) = @_;
    return ($roll // q{}) . ': -';
}

sub validate_position {
    my ($text) = @_;
    return Game::RoyalUr::XS::position_fault($text);
}

sub parse_record {
    my ($text) = @_;
    my ($given) = ($text // q{}) =~ /\A .*\n .*\n \[position[ ](.*)\]\n/x;
    my $spelled = Game::RoyalUr::XS::position_spelled($given) // return Game::RoyalUr::XS::record_parse($text);
    my ($record, $fault) = Game::RoyalUr::XS::record_parse(Game::RoyalUr::XS::with_position($text, $spelled));
    $record->{position} = $given if $record;
    return ($record, $fault);
}

sub format_record {
    my ($record) = @_;
    my $rules = ref $record eq 'HASH' ? $record->{rules} : undef;
    $rules = $rules->name // $rules->as_hash if blessed $rules && $rules->can('as_hash');
    my $text = Game::RoyalUr::XS::record_format($record, $rules);
    return defined $record->{position} ? Game::RoyalUr::XS::with_position($text, $record->{position}) : $text;
}

sub _field {
    my ($move, $name) = @_;
    return $move->$name // q{} if blessed $move && $move->can($name);
    return (reftype($move) // q{}) eq 'HASH' ? $move->{$name} // q{} : q{};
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

C<[first]> overrides the side in C<[position]>. A seeded game has C<[seed HEX]> before its turns, and then C<[opening N]> if
N throws decided who starts.

=head1 FUNCTIONS

Exported on request, or all with C<:all>. Only C<format_record> croaks, at a record that has no text.

=over

=item square_ok(NAME)

1 for the lower-case name of a square, else 0.

=item parse_move(TEXT)

C<({from, to}, undef)>, or C<(undef, WHY)> with C<empty>, C<shape>, C<place>, C<from_home> or C<to_hand>.

=item format_move(MOVE), format_display(MOVE, ROLL), format_forfeit(ROLL)

The two forms of a move object or hash, and the display form of a lost turn. ROLL defaults to the move's own. They
only join text, and check neither squares nor roll.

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
winner of a draw is C<draw>. The parser is strict; C<from_record> and C<load> of L<Game::RoyalUr> forgive what editors do.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
