# Memory stays flat over a million games and a million refusals of each kind.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Game::RoyalUr;
use UrTest;

plan skip_all => 'there is no /proc/self/status' if !-r '/proc/self/status';

sub kilobytes { return (slurp('/proc/self/status') =~ /^VmRSS:\s*([0-9]+)/m)[0] }

sub stays_flat {
    my ($name, $times, $code) = @_;
    $code->($_) for 1 .. 2000;
    my $before = kilobytes();
    $code->($_) for 1 .. $times;
    return cmp_ok(kilobytes() - $before, '<', 512, "$times $name");
}

my $bot = Game::RoyalUr::Bot->new(level => 1);
stays_flat 'games', 1_000_000, sub {
    my $game = Game::RoyalUr->new(seed => $_[0], position => '4xxd1/8/4xx1l l 0 6 0 6');
    $game->play($bot->choose($game)) while !$game->is_over;
};

my ($game, $board) = (Game::RoyalUr->new(seed => 's'), Game::RoyalUr::Engine->new);
stays_flat 'refused moves', 1_000_000, sub { $game->play($_[0] % 2 ? 'a2-b2' : 'junk') };
stays_flat 'croaks',        1_000_000, sub { eval { $board->moves(1, { dice => 9 }); 1 } and die "it lived\n" };
stays_flat 'bad records', 50_000, sub {
    Game::RoyalUr->replay({ first => 'dark', turns => [ { side => 'dark', roll => 9 } ] });
    Game::RoyalUr->replay("[rules finkel]\n[first light]\n1. l 1: a1-a2\n");
};

done_testing;
