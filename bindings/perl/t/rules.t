use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Game::RoyalUr::Rules;
use Game::RoyalUr::Variant;
use UrTest;

my ($R, $V) = qw(Game::RoyalUr::Rules Game::RoyalUr::Variant);

sub standing {
    my ($table) = @_;
    return [ map { $table->$_ } qw(side ply status is_over how winner depth) ];
}

subtest 'Rules' => sub {
    is($R->new(rules => { pieces => 3 }, first => 'dark')->position, '4xx2/8/4xx2 d 3 0 3 0', 'the start');
    croaks { $R->new(@{$_}) } q{}
        for [ rules => 'x' ], [ position => 'x' ], [ first => 'l' ], map { [ ply => $_ ] } -1, 1.5, 'x', '9' x 30;

    my $table = $R->new(position => '4xx2/8/4xxl1 d 0 6 7 0', first => 'light', ply => 4);
    is_deeply(standing($table), [ 'light', 4, 'ongoing', q{}, undef, undef, 0 ], 'going on');
    is_deeply([ $table->hand('dark'), $table->home('light'), $table->key ], [ 7, 6, '060000000100' ], 'counts');
    croaks { $table->hand($_) } 'side' for 0, undef;
    croaks { $table->side('dark') } 'read-only';
    $table->rules->{pieces} = 1;
    $table->board->lift(4);
    is(scalar $table->moves(1), 1, 'its rules and board are copies');

    my ($exit) = $table->moves(1);
    croaks { $table->apply('g1-home') } 'Move';
    is($table->forfeit, 1, 'a forfeit, though there is a move');
    is_deeply([ $table->apply($exit) ], [undef], 'out of turn');
    $table->undo;
    is($table->apply($exit), $exit, 'apply gives the move back');
    is_deeply(standing($table), [ 'dark', 5, 'won', 1, 'home', 'light', 1 ], 'won');
    is_deeply([ $table->moves('junk'), scalar $table->moves(1), $table->forfeit ], [ 0, 0 ], 'nothing more');
    is_deeply([ $table->undo, $table->is_over, $table->undo ], [ 1, q{}, 0 ], 'undo reopens it');
    is_deeply(standing($R->new(ply => 15_000)), [ 'light', 15_000, 'drawn', 1, 'ply_cap', undef, 0 ], 'drawn');
};

subtest 'Variant' => sub {
    is_deeply([ $V->names, $V->fields ], [qw(finkel masters route dice zero_rolls safe_rosettes pieces)], 'lists');
    my $masters = $V->named('masters');
    is_deeply([ map { $masters->$_ } 'name', $V->fields ], [ qw(masters long), 3, 4, 0, 7 ], 'masters');
    is_deeply([ sort keys %{ $masters->as_hash } ],        [ sort $V->fields ],              'five fields');
    is($V->new(colour => 1)->name, 'finkel', 'new ignores a strange key');
    is_deeply([ $V->custom(pieces => 3)->name ], [undef], 'no name');
    like($V->of('blitz')->describe, qr/pieces=5 captures_grant_rolls=1\z/, 'blitz');
    is($V->of($masters), $masters, 'of a variant');
    is_deeply([ map { $masters->equals($_) } $V->of($masters->as_hash), 'masters', $V->of, undef, [] ], [ 1, 1, 0, 0, 0 ],
        'equals');
    croaks { $V->custom(colour => 1) } q{no rule is called 'colour'};
    croaks { $V->of({ colour => 1 }) } q{no rule is called 'colour'};
    croaks { $V->new(@{$_}) } "$_->[0] may not be '$_->[1]'"
        for [ route => 'x' ], [ dice => 3.5 ], [ zero_rolls => 1 ], [ safe_rosettes => 2 ], [ pieces => 0 ];
    croaks { $V->named($_) } 'the names are finkel, masters' for 'chess', undef, {};
    croaks { $V->of([]) } 'rules are';
    croaks { $masters->dice(4) } 'read-only';
};

done_testing;
