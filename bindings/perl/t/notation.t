use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Game::RoyalUr::Dice     qw(:all);
use Game::RoyalUr::Notation qw(:all);
use Game::RoyalUr::Variant;
use Digest::SHA qw(sha256);
use UrTest;

subtest 'dice' => sub {
    is(join(q{ }, map { join q{}, @{ throw_for('royalur pinned one', $_, 4) } } 0 .. 4), '1100 1101 0010 1010 0100', 'pinned');
    for my $seed ("a\0b", "\xe9\xff", '0') {
        utf8::upgrade(my $flagged = $seed);
        is(join(q{}, map { @{ throw_for($flagged, $_, 3) } } 0 .. 9),
            join(q{}, map { unpack 'b3', sha256("${seed}roll:$_") } 0 .. 9), 'a seed is its bytes');
    }
    croaks { throw_for($_,        0,  4) } 'wants a seed' for undef, q{}, [];
    croaks { throw_for("\x{100}", 0,  4) } 'above 255';
    croaks { throw_for('s',       $_, 4) } 'whole number' for -1, 1.5, undef, '9' x 30;
    croaks { throw_for('s',       0,  $_) } '3 or 4' for 2, 5, undef;
    is(marked([ 1, 0, 1, 1 ]), 3, 'marked');
    my $masters = Game::RoyalUr::Variant->named('masters');
    is_deeply([ map { roll_of($_, $masters) } 0 .. 4 ], [ 4, 1 .. 4 ], 'roll_of');
    croaks { roll_of($_, $masters) } '0 to 4' for -1, 5, undef;
    croaks { roll_of(1, $_) } 'zero_rolls' for undef, {}, { zero_rolls => 1 }, 'finkel';
    croaks { roll_for('s', 0, { zero_rolls => 0 }) } 'dice';
    is(roll_for('royalur pinned one', 1, { dice => 4, zero_rolls => 0 }), 3, 'roll_for');
    is_deeply([ opening_for('royalur pinned one', 4) ], [ 'dark', 2, [ [ 1, 1, 0, 0 ], [ 1, 1, 0, 1 ] ] ], 'opening_for');
};

subtest 'moves and positions' => sub {
    is_deeply([ map { square_ok($_) } 'd2', 'D2', 'e1', 'hand', "d2\0", undef ], [ 1, 0, 0, 0, 0, 0 ], 'square_ok');
    is_deeply([ parse_move('G1-Home') ], [ { from => 'g1', to => 'home' }, undef ], 'parse_move');
    my %why = (q{} => 'empty', a1 => 'shape', "a1-a2\0" => 'place', 'home-a1' => 'from_home', 'a1-hand' => 'to_hand');
    is_deeply([ parse_move($_) ], [ undef, $why{$_} ], $why{$_}) for sort keys %why;
    my $move = { from => 'a2', to => 'd2', roll => 3, captures => 1, rosette => 1 };
    is_deeply([ format_move($move), format_display($move), format_display($move, 1), format_forfeit(0) ],
        [ 'a2-d2', '3: a2-d2x*', '1: a2-d2x*', '0: -' ], 'formats');
    is_deeply([ (map { format_move($_) } undef, {}, { from => 'z9', to => 'A1' }), format_display($move, 9), format_forfeit('x') ],
        [ q{-}, q{-}, 'z9-A1', '9: a2-d2x*', 'x: -' ], 'they only join text');
    is_deeply([ map { validate_position($_) } START, undef, 'x' x 48 ], [ POS_OK, POS_NULL, POS_LONG ], 'positions');
};

subtest 'records' => sub {
    my $text = "[rules finkel]\n[first light]\n1. l 3 0111: hand-b1\n2. d 0: -\n[result draw ply_cap]\n";
    my @turns  = ({ side => 'light', roll => 3, faces => '0111', move => 'hand-b1' }, { side => 'dark', roll => 0, move => undef });
    my $record = { rules => 'finkel', first => 'light', turns => \@turns, result => { winner => 'draw', how => 'ply_cap' } };
    is_deeply([ parse_record($text) ], [ $record, undef ], 'parsed');
    is(format_record($record), $text, 'formatted');

    $text = "[rules route=short dice=4 zero_rolls=0 safe_rosettes=1 pieces=7]\n[first dark]\n[seed 00ff]\n[opening 2]\n";
    $record = { rules => Game::RoyalUr::Variant->of->as_hash, first => 'dark', seed => '00ff', opening => 2, turns => [] };
    is_deeply((parse_record($text))[0], $record, 'rules as they were written');
    is(format_record($record), $text, 'and written so again');

    is_deeply([ parse_record(undef) ], [ undef, { line => 0, error => 'empty' } ], 'nothing');
    is_deeply((parse_record($text =~ s/opening 2/'opening ' . 2 x 40/er))[1], { line => 4, error => 'opening' }, 'a huge opening');
    is_deeply((parse_record("$text\0\n"))[1], { line => 5, error => 'turn' }, 'a NUL');
    croaks { format_record($_) } q{}
        for undef, [], {}, map { +{ %{$record}, @{$_} } } [ seed => 'abc' ], [ turns => [1] ], [ result => {} ];
};

done_testing;
