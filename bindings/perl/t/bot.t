use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use File::Temp;
use Time::HiRes ();
use Game::RoyalUr;
use UrTest;

my $B    = 'Game::RoyalUr::Bot';
my $game = scripted('4xx2/1ld5/4xx2 l 6 0 6 0', [1]);

subtest 'the ladder' => sub {
    is_deeply([ map { [ $_->level, $_->budget, $_->level_for('masters') ] } $B->new(level => undef), $B->new(level => 99, budget => 5) ],
        [ [ undef, 1_000_000, 4 ], [ 99, 5, 4 ] ], 'levels and budgets');
    croaks { $B->new(level  => $_) } 'level'  for 0, 100, 1.5, 'x';
    croaks { $B->new(budget => $_) } 'budget' for 0, 2_000_000_001, undef;
    croaks { $B->new(depth  => 1) } 'depth';
    is_deeply([ $B->levels('finkel') ], [ 1 .. 4 ], 'levels');
    is_deeply([ $B->rung(1), $B->rung(3, 'finkel'), $B->rung(4, 'masters') ],
        [   { greedy => 1 },
            { depth  => 3, weights => { exposed => 16, rosette => 16, entry => 8 } },
            { depth  => 4, weights => { exposed => 16 } }
        ], 'rungs');
    croaks { $B->rung($_) } 'level' for 0, 5, undef;
};

subtest 'thinking' => sub {
    is_deeply($B->new(level => 1, budget => 9)->think($game),
        { move => ($game->legal)[1], level => 1, index => 1, depth => 0, value => undef, nodes => '0', stopped => 0 }, 'level 1');
    for my $budget (30, 1_000_000) {
        my $found = Game::RoyalUr::Engine->new(position => $game->position)->search(1, %{ $B->rung(4) }, budget => $budget);
        is_deeply($B->new(budget => $budget)->think($game), { %{$found}, level => 4, move => ($game->legal)[ $found->{index} ] },
            'the top level is the search of its rung');
    }
    my $idle = scripted(START, []);
    is_deeply([ $B->new->choose($idle), $B->new->think($idle), $B->new->analyse($idle) ], [ undef, undef ], 'no move');
    croaks { $B->new->choose(Game::RoyalUr::Engine->new) } 'not a game';
};

subtest 'players' => sub {
    my $bot    = $B->new(player => 'expectimax:3');
    my @ranked = $bot->analyse($game);
    is(wire(map { $_->{move} } @ranked), 'b2-c2 hand-d1', 'analyse ranks');
    cmp_ok($ranked[0]{value}, '>', $ranked[1]{value}, 'by value');
    is_deeply([ scalar $bot->analyse($game), $bot->level_for, $bot->think($game)->{value} ], [ 2, undef, $ranked[0]{value} ], 'think');
    is($B->new(player => 'level:3')->level, 3, 'a level by name');
    my $hard = $B->new(player => 'hard');
    is_deeply([ $hard->player, $hard->level, $hard->level_for ], [ 'hard', 4, 4 ], 'an alias is the level that it names');
    is_deeply($B->new(player => 'hard', budget => 30)->think($game), $B->new(budget => 30)->think($game), 'and takes its budget');
    is($B->new(player => 'network,budget=50')->budget,   50, 'a budget by name');
    is($B->new(player => 'random,seed=level:2')->level, undef, 'no level in a seed');
    croaks { $B->new(player => 'oracle') } 'oracle';
    croaks { $B->new(player => 'random', level => 1) } 'not both';
};

subtest 'a signal ends a long think' => sub {
    needs_unix();
    my $deep = $B->new(player => 'expectimax:32');
    local $SIG{ALRM} = sub { die "enough\n" };
    for my $method (qw(choose think analyse)) {
        croaks { Time::HiRes::alarm(0.05); $deep->$method($game) } qr/\Aenough$/, $method;
    }
};

subtest 'the perfect player, and review' => sub {
    my $cache = File::Temp->newdir;
    local $ENV{UR_CACHE_DIR} = "$cache";
    my $small = Game::RoyalUr->new(seed => 'review', rules => { pieces => 2 });
    my %bot   = (light => $B->new(player => 'perfect'), dark => $B->new(player => 'random,seed=3'));
    $small->play_or_die($bot{ $small->side }->choose($small)) while !$small->is_over;
    my ($table) = grep { (-s) > 1000 } glob "$cache/*";
    ok($table, 'the table is cached');

    my $review = $small->review;
    my ($light, $dark) = @{$review}{qw(light dark)};
    is_deeply([ scalar @{ $review->{turns} }, $review->{winner}, $review->{estimated} ], [ $small->ply, $small->result->winner, 0 ],
        'a review');
    cmp_ok($light->{regret}, '<', 1e-3, 'perfect play regrets nothing');
    cmp_ok($dark->{regret},  '>', 1e-2, 'random play does');
    my $end = $review->{light_chance_at_start} + $light->{luck} - $light->{regret} - $dark->{luck} + $dark->{regret};
    cmp_ok(abs($end - ($review->{winner} eq 'light' ? 1 : 0)), '<', 1e-6, 'start, luck and regret add up to the result');
    is_deeply($small->review(table => $table), $review, 'from a named table');
    like($small->review(format => 'html'), qr/<svg/, 'as a page');
    croaks { $game->review(table => $table) } 'pieces=2';
    croaks { $small->review(format => 'pdf') } 'pdf';
};

subtest 'a review without a table' => sub {
    my $cache = File::Temp->newdir;
    local $ENV{UR_CACHE_DIR} = "$cache";
    my ($full, $small) = map { Game::RoyalUr->new(seed => 'review', rules => $_) } 'finkel', { pieces => 1 };
    for my $player (qw(network network:1 beginner easy medium hard expert)) {
        ok($full->play($B->new(player => $player)->choose($full)), "$player moves");
    }
    my $review = $full->review;
    is_deeply([ $review->{estimated}, scalar @{ $review->{turns} }, glob "$cache/*" ], [ 1, $full->ply ], 'the network estimates');
    is($small->review->{estimated}, 0, 'rules without a network are solved');
};

done_testing;
