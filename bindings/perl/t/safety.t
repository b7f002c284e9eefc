use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Config;
use Storable qw(dclone);
use Game::RoyalUr;
use UrTest;

my %MAKE = (
    'Game::RoyalUr'         => sub { Game::RoyalUr->new(seed => 's', rules => { pieces => 1 }) },
    'Game::RoyalUr::Engine' => sub { Game::RoyalUr::Engine->new },
    'Game::RoyalUr::Bot'    => sub { Game::RoyalUr::Bot->new(level => 1) },
    'Game::RoyalUr::Rules'  => sub { Game::RoyalUr::Rules->new },
    'Game::RoyalUr::Move'   => sub { (Game::RoyalUr::Engine->new->moves(1))[0] },
);

subtest 'any method survives any arguments' => sub {
    local $SIG{__WARN__} = sub { };
    my @junk = (undef, -1, 2**63, 9**9**9, "\0\x{263a}", [], { roll => {} }, \1, sub { }, \*STDIN, map { $_->() } values %MAKE);
    my $live = Game::RoyalUr::Engine->live;
    for my $class (sort keys %MAKE) {
        my $stash = do { no strict 'refs'; \%{"${class}::"} };    ## no critic (ProhibitNoStrict)
        my @methods = grep { /\A[a-z]/ && $class->can($_) } keys %{$stash};
        @methods = grep { !/\A(?:import|bootstrap|review|puzzles|readers|views)\z/ } @methods;
        my @odd;
        for my $method (@methods) {
            for my $junk (@junk) {
                for my $arguments ([ $MAKE{$class}->(), $junk ], [ $MAKE{$class}->(), ($junk) x 2 ], [$junk]) {
                    eval { $class->can($method)->(@{$arguments}); 1 } or $@ !~ /panic|a bug/ or push @odd, "$method: $@";
                }
            }
        }
        is("@odd", q{}, $class);
    }
    my @odd;
    for my $option (qw(count rules seed theme difficulty table)) {
        eval { Game::RoyalUr->puzzles(count => 0, $option => $_); 1 } or $@ !~ /panic|a bug/ or push @odd, $@ for grep { defined } @junk;
    }
    is("@odd", q{}, 'the options of puzzles, which are slow to make');
    is(Game::RoyalUr::Engine->live, $live, 'and leaks no board');
};

subtest 'handles cannot be forged' => sub {
    my $board = Game::RoyalUr::Engine->new;
    croaks { $_->to_string } 'not a board' for map { bless $_, 'Game::RoyalUr::Engine' } [12_345], [ @{$board} ], {}, \my $scalar;
    croaks { bless($MAKE{'Game::RoyalUr'}->(), 'Game::RoyalUr::Engine')->ply } 'not a board';
    croaks { bless($board->clone, 'Game::RoyalUr')->ply } 'not a game';
    @{$board} = (1, 2);
    is($board->to_string, START, 'nor overwritten');

    our @ALIAS;    ## no critic (ProhibitPackageVars)
    local *ALIAS = $board;
    { local @ALIAS = (1) }
    is($board->to_string, START, 'nor localised away');

    is($board->walk(1, { route => Dropper->new(sub { undef $board; 'short' }) }), 5, 'nor freed in the middle of a call');
};

package Dropper {    ## no critic (RequireFilenameMatchesPackage)
    use overload q{""} => sub { $_[0]->() };
    sub new { my ($class, $code) = @_; return bless $code, $class }
}

subtest 'dclone' => sub {
    for my $game (Game::RoyalUr->new(seed => 's'), scripted(START, [ 1, 0, 2, 3 ])) {
        $game->play(($game->legal)[0]);
        $game->resign;
        my ($copy, $bot, $rules) = @{ dclone([ $game, Game::RoyalUr::Bot->new(level => 2), Game::RoyalUr::Rules->new(ply => 3) ]) };
        is_deeply([ $copy->to_record, $rules->ply ], [ $game->to_record, 3 ], 'copies');
        $copy->undo;
        ok($copy->play($bot->choose($copy)) && $game->is_over, 'that go their own way');
    }
};

subtest 'fork' => sub {
    needs_unix();
    my $game  = Game::RoyalUr->new(seed => 's');
    my $child = fork // BAIL_OUT("cannot fork: $!");
    exit($game->play(Game::RoyalUr::Bot->new->choose($game)) ? 0 : 1) if !$child;
    waitpid $child, 0;
    is($?, 0, 'a child plays on');
};

my $prelude = 'use Game::RoyalUr; our @all = (Game::RoyalUr->new(seed => 1), Game::RoyalUr::Bot->new, Game::RoyalUr::Engine->new);';
is_deeply([ run_perl(q{}, '-e', $prelude . 'push @all, \@all; sub Late::DESTROY { eval { $all[0]->ply } } our $late = bless [], "Late"') ],
    [ 0, q{}, q{} ], 'global destruction');

SKIP: {
    skip 'this perl has no threads', 1 if !$Config{useithreads};
    is_deeply([ run_perl(q{}, '-Mthreads', '-e', $prelude . <<'PERL') ], [ 0, '0 1 1 1 1', q{} ], 'threads have copies');
my @threads = map { scalar threads->create(sub { $all[0]->play($all[1]->choose($all[0])) until $all[0]->is_over; $all[0] }) } 1 .. 3;
my @ends = map { $_->join->is_over } @threads;
@threads = ();
print join ' ', $all[0]->is_over, @ends, $all[2]->live;
PERL
}

done_testing;
