use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Config;
use Time::HiRes ();
use Game::RoyalUr;
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use UrTest;

needs_unix();

# Each of four workers plays the same dice with a bot that was made before it, and this counts the different games.
sub games_among_workers {
    my ($player, $worker, @modules) = @_;
    my (undef, $games) = run_perl(q{}, @modules, '-MGame::RoyalUr', '-e', <<'PERL' . "$worker for 1 .. 4", $player);
my $bot = Game::RoyalUr::Bot->new(player => shift);
$| = 1;
sub playout {
    my $game = Game::RoyalUr->new(seed => 5);
    $game->play($bot->choose($game)) until $game->is_over;
    print $game->to_record =~ tr/\n/ /r, "\n";
}
PERL
    my %different = map { $_ => 1 } split /\n/, $games;
    return scalar keys %different;
}

my @PLAYERS = ('random', 'beginner', 'random,seed=1');
is_deeply([ map { games_among_workers($_, 'fork ? wait : (playout(), exit)') } @PLAYERS ], [ 4, 4, 1 ], 'forked workers');
SKIP: {
    skip 'this perl has no threads', 1 if !$Config{useithreads};
    is_deeply([ map { games_among_workers($_, 'threads->create(\&playout)->join', '-Mthreads') } @PLAYERS ], [ 4, 4, 1 ], 'threads');
}

subtest 'a signal ends a long call' => sub {
    my $sampler = Game::Schnapsen::Bot->new(player => 'sampler:3,samples=1000000,depth=6,budget=1000000000');
    my $match   = Game::Schnapsen->build(variant => 'sixtysix', seed => 'x' x 32);
    my $board   = Game::RoyalUr::Engine->new;
    local $SIG{ALRM} = sub { $board->walk(6); die "enough\n" };
    for my $call (sub { $board->walk(12) }, sub { $sampler->choose($match, $match->turn) }) {
        my ($started) = times;
        croaks { Time::HiRes::alarm(0.05); $call->() } qr/\Aenough$/;
        cmp_ok((times)[0] - $started, '<', 1, 'without finishing it first');
    }
    is($board->walk(3), 192, 'and the next call is as usual');
};

subtest 'a long solve states its cost first' => sub {
    my $choose = <<'PERL';
open STDERR, '>&', \*STDOUT or die;
$SIG{ALRM} = sub { die "enough\n" };
my $game = Game::RoyalUr->new(seed => 1, rules => shift eq 'large' ? 'blitz' : { pieces => 1 });
eval { alarm 1; Game::RoyalUr::Bot->new(player => 'perfect')->choose($game) };
PERL
    like((run_perl(q{}, '-MGame::RoyalUr', '-e', $choose, 'large'))[1], qr/\ASolving blitz takes about .* 83 MB[.]$/, 'a large game');
    is((run_perl(q{}, '-MGame::RoyalUr', '-e', $choose, 'small'))[1], q{}, 'and a quick one does not');
};

subtest 'a script may hold a roll that the dice cannot give' => sub {
    my $game = Game::RoyalUr->new(rules => { dice => 3 }, first => 'light', script => [ { roll => 4 } ]);
    is(Game::RoyalUr::Bot->new(player => $_)->think($game)->{move}->to, 'a1', "$_ thinks about it") for 'level:2', 'expectimax:2';
};

SKIP: {
    skip 'only Linux heeds a limit on address space', 1 if $^O ne 'linux';
    my $search = <<'PERL';
my $game = Game::RoyalUr->new(position => '2ddxx2/l1d1l1d1/1ll1xx2 l 3 0 3 0', script => [ { roll => 1 } ]);
eval { Game::RoyalUr::Bot->new(player => 'expectimax:32')->choose($game) } or print $@;
PERL
    my $limited = 'exec "sh", "-c", q{ulimit -v 60000; exec "$@"}, "sh", $^X, (map {"-I$_"} @INC), "-MGame::RoyalUr", "-e", @ARGV';
    like((run_perl(q{}, '-e', $limited, $search))[1], qr/\AGame::RoyalUr::Bot: .*memory/, 'a search that outgrows a limit croaks');
}

done_testing;
