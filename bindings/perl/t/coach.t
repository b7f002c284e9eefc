# Reasons, puzzles, skills and Schnapsen's hints.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use File::Temp;
use Game::RoyalUr;
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use Test::More;
use UrTest;

my $cache = File::Temp->newdir;
local $ENV{UR_CACHE_DIR} = "$cache";

subtest 'an explanation ranks the legal moves, with reasons' => sub {
    my $game        = scripted('4xx2/3l4/2l1xx2 l 5 0 7 0', [2]);
    my $explanation = $game->explain;
    my %by_move     = map { $_->{move} => $_ } @{ $explanation->{moves} };
    is_deeply([ sort keys %by_move ], [ sort map { $_->from . q{-} . $_->to } $game->legal ], 'every move');
    is($explanation->{best},                $explanation->{moves}[0]{move}, 'best first');
    is($by_move{'d2-f2'}{reasons}[0]{code}, 'leaves_middle_rosette',        'the fault of a bad one');
    like($by_move{'d2-f2'}{why}, qr/gives up the middle rosette/, 'in a sentence too');
    is($explanation->{estimated}, 1, 'by the network, with no table');
    $game->resign('light');
    is($game->explain, undef, 'none once the game is over');
};

subtest 'puzzles' => sub {
    my @puzzles = Game::RoyalUr->puzzles(count => 3, seed => 'one', theme => 'safety', rules => 'masters');
    is_deeply([ map { $_->{theme} } @puzzles ], [ ('safety') x 3 ], 'have the theme');
    is_deeply([ Game::RoyalUr->puzzles(count => 3, seed => 'one', theme => 'safety', rules => 'masters') ], \@puzzles, 'repeat with the seed');
    for my $puzzle (@puzzles) {
        cmp_ok($puzzle->{margin}, '>=', 0.03, 'have a clear answer');
        ok(scripted($puzzle->{position}, [ $puzzle->{roll} ], rules => 'masters')->play($puzzle->{best}), 'that is legal');
    }
    is(scalar(my @usual = Game::RoyalUr->puzzles), 5, 'five, unless asked');
    like(eval { Game::RoyalUr->puzzles(theme => 'luck') } // $@, qr/middle_rosette/, 'an unknown theme lists the known');
    like(eval { Game::RoyalUr->puzzles(count => -1) }     // $@, qr/a count is/,     'a count is checked');
};

subtest 'a skill keeps no state' => sub {
    my ($game, $kept) = (Game::RoyalUr->new(seed => 'skill'), Game::RoyalUr::Bot->new(player => 'skill:2'));
    my (@same, @fresh);
    while (!$game->is_over) {
        my ($one, $other) = map { $_->choose($game) } $kept, Game::RoyalUr::Bot->for_visitor('skill:2');
        push @same,  $one->from;
        push @fresh, $other->from;
        $game->play($one);
    }
    is_deeply(\@same, \@fresh, 'a new bot for each move plays the same game');
    cmp_ok($game->review->{light}{accuracy}, '<', 1, 'and makes mistakes');
};

subtest 'a hint at Schnapsen' => sub {
    my $match = Game::Schnapsen->build(variant => 'schnapsen', seed => 'x' x 32);
    my @hint  = $match->hint($match->turn);
    is(scalar @hint, scalar @{ $match->legal($match->turn) }, 'rates every move');
    my @points = map { $_->{game_points} } @hint;
    is_deeply(\@points, [ reverse sort { $a <=> $b } @points ], 'best first');
    is_deeply([ $match->hint($match->turn eq 'p1' ? 'p2' : 'p1') ], [], 'and none out of turn');
    is(ref(($match->apply($match->turn, $hint[0]))[0]), 'HASH', 'its moves can be played');
    my ($easy, $level) = map { Game::Schnapsen::Bot->new(player => $_)->choose($match, $match->turn) } qw(easy level:1);
    is_deeply($easy, $level, 'a difficulty names a bot');
};

done_testing;
