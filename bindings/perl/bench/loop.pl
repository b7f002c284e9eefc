# The documented loop, by CPU time on one core. After `make`: perl -Mblib bench/loop.pl
use 5.014;
use strict;
use warnings;

use Time::HiRes qw(clock_gettime CLOCK_PROCESS_CPUTIME_ID);
use Game::RoyalUr;

# Games a second, and milliseconds a move: the best of three runs over the same seeds.
sub measure {
    my ($level, $games) = @_;
    my $bot = Game::RoyalUr::Bot->new(level => $level);
    my ($best, $moves);
    for (1 .. 3) {
        my $start = clock_gettime(CLOCK_PROCESS_CPUTIME_ID);
        $moves = 0;
        for my $seed (1 .. $games) {
            my $game = Game::RoyalUr->new(seed => "bench $seed");
            while (!$game->is_over) {
                $game->play($bot->choose($game));
                $moves++;
            }
        }
        my $seconds = clock_gettime(CLOCK_PROCESS_CPUTIME_ID) - $start;
        $best = $seconds if !defined $best || $seconds < $best;
    }
    return ($games / $best, 1000 * $best / $moves);
}

my %games = (1 => 5000, 2 => 2000, 3 => 500, 4 => 100);
my %found = map { $_ => [ measure($_, $games{$_}) ] } keys %games;
printf "level %d: %6.0f games a second, %.4f ms a move\n", $_, @{ $found{$_} } for sort keys %found;

my %met = ('level 1, at least 2,500 games a second' => $found{1}[0] >= 2500, 'level 4, at most 0.2 ms a move' => $found{4}[1] <= 0.2);
printf "%s: %s\n", $_, $met{$_} ? 'met' : 'MISSED' for sort keys %met;
exit(grep({ !$_ } values %met) ? 1 : 0);
