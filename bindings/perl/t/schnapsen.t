use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Config;
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use Game::Schnapsen::Card    qw(CARDS id_of ids_of_ranks name_of points_of power_of suits);
use Game::Schnapsen::Search  qw(best_follow best_lead best_marriage hand_strength should_claim should_close);
use Game::Schnapsen::Variant qw(check_variant match_direction match_over ranks spec_for);
use Storable                 qw(dclone retrieve);
use Test::More;
use UrTest;

my @MODULES = ('Game::Schnapsen', map {"Game::Schnapsen::$_"} qw(Bot Card Deal Deck Declare Error Hand Scoring Search Trick Variant));
my $LEVEL_2 = Game::Schnapsen::Bot->new(level => 2);

sub game {
    my @more = @_;
    return Game::Schnapsen->build(variant => 'schnapsen', seed => "\0" x 32, dealer => 'p2', @more);
}

sub step {
    my ($game) = @_;
    return $game->apply($game->turn, $LEVEL_2->choose($game, $game->turn));
}

sub cards {
    my @names = @_;
    return [ map { id_of($_) } @names ];
}

require_ok($_) for @MODULES;

subtest 'building' => sub {
    is(game(variant => undef, seed => q{})->code, 'bad_variant', 'the variant comes first');
    is(game(seed => $_, dealer => 'p3')->code, 'no_seed', 'then the seed') for undef, 'x' x 33, "\x{100}" x 16, "\x{100}" x 32;
    is(game(dealer => 'p3')->code, 'bad_deal', 'then the dealer');
    is(Game::Schnapsen::Deal->build(variant => 'sixtysix', seed => 'x' x 32, number => $_)->code, 'bad_deal', 'a bad number')
        for 0, -1, 1.5, 'one', undef;
    utf8::upgrade(my $upgraded = "\xe9" x 32);
    is_deeply(game(seed => $upgraded)->deal->talon, game(seed => "\xe9" x 32)->deal->talon, 'the UTF8 flag is no matter');
    is(game(dealer => undef)->turn, 'p2', 'p1 deals by default');
};

subtest 'refusals' => sub {
    my $game = game();
    is($game->apply($_, undef)->code, 'not_your_turn', 'a wrong seat') for 'p2', 'P1', undef;
    is($game->apply(p1 => $_)->code, 'not_legal', 'no move') for undef, 'close', [], {}, { kind => 'trick' };
    is($game->apply(p1 => { kind => 'lead', card => $_ })->code, 'not_held', 'no card') for undef, 'AS', 1.5, 257, -255, [];
    is_deeply([ $game->deal->history, $game->legal('p3'), $LEVEL_2->choose($game, 'p2') ], [ [], [], undef ], 'nothing happened');
    is(scalar(() = Game::Schnapsen::Error->codes), 14, 'the codes');
};

subtest 'a deal follows its match, and then stays as it ended' => sub {
    my $game = game();
    my ($deal, $hand) = ($game->deal, $game->deal->hand_of('p1'));
    is_deeply([ map { $deal->$_('p1') } qw(can_exchange can_close can_claim can_marry) ], [ 23, 1, 0, [] ], 'the options');
    my @events = map { $game->apply(p1 => { kind => $_ }) } qw(exchange close);
    is_deeply([ $hand->cards, $deal->turn_up, $deal->phase ], [ [ 1, 7, 13, 11, 19 ], 23, 2 ], 'after two moves');
    is_deeply($deal->close_state, { by => 'p1', map { $_ => { tricks => 0, points => 0 } } qw(p1 p2) }, 'the close');
    croaks { $hand->add(2) } qr/only through apply/;
    push @events, step($game) while $game->number == 1;
    is(pop(@events)->{kind}, 'deal', 'the next is dealt');
    step($game);
    is_deeply([ $deal->over, $deal->number, $deal->history ], [ 1, 1, \@events ], 'the first is as it was');
    is($deal->apply(p1 => {})->code, 'deal_over', 'and takes no move');
};

subtest 'the cards are out when both hands are empty' => sub {
    my ($deal, @out) = game()->deal;
    while (my $seat = $deal->turn) {
        push @out, $deal->cards_out;
        $deal->apply($seat, $deal->legal($seat)->[-1]);
    }
    is_deeply([ @out, $deal->cards_out ], [ (0) x 20, 1 ], 'after the twentieth card');
};

subtest 'every card is somewhere, and Search agrees with the bot' => sub {
    for my $variant (Game::Schnapsen->variants) {
        my ($game, $marriages, @found, @expected) = (game(variant => $variant), 0);
        while (my $seat = $game->turn) {
            my ($deal, $move) = ($game->deal, $LEVEL_2->choose($game, $seat));
            my @out = ((map { @{$_}{qw(lead follow)} } @{ $deal->tricks }), $deal->lead // ());
            my @all = map { @{$_} } $deal->talon, \@out, [ $deal->turn_up // () ], map { $_->cards } values %{ $deal->hands };
            my %asked = (level => 2, led => $deal->lead, (map { $_ => $deal->$_ } qw(trump phase)));
            $asked{cards} = [ map { $_->{card} // () } @{ $game->legal($seat) } ];
            push @found,    [ sort { $a <=> $b } @all ], $move->{card} && ($deal->lead ? best_follow(%asked) : best_lead(%asked));
            push @expected, [ ids_of_ranks(ranks($variant)) ], $move->{card};
            my $suit = best_marriage(marriages => $deal->can_marry($seat));
            my ($marriage) = grep { $_->{suit} eq $suit } @{ $deal->can_marry($seat) };
            step($game);
            next if $move->{kind} ne 'marriage';
            $marriages++;
            push @found, $deal->must_lead, $deal->melds->[-1]{value};
            push @expected, [ @{$marriage}{qw(king queen)} ], $marriage->{value};
        }
        is_deeply(\@found, \@expected, $variant);
        ok($marriages && $game->over && match_over($variant, $game->scores->{ $game->winner }), 'to the end');
        is($game->deal->apply(p1 => {})->code . $game->apply(p1 => {})->code, 'deal_overgame_over', 'and no further');
    }
};

subtest 'cards, variants and decisions' => sub {
    is_deeply([ CARDS, name_of(24), points_of(8), power_of(1), id_of('8S'), suits() ], [ 24, '9C', 10, 5, undef, qw(S H D C) ], 'cards');
    croaks { name_of($_) } qr/card id .* at t/ for 0, 25, 1.5, undef;
    is_deeply([ @{ spec_for('sixtysix') }{qw(deck_size exchange_rank next_dealer)} ], [ 24, 9, 'winner' ], 'fields');
    is_deeply([ match_direction('schnapsen'), check_variant('schnapsen') ], [ -1, undef ], 'a variant');
    croaks { ranks('skat') } qr/no variant 'skat'/;
    my %hand = (cards => cards(qw(AH TH AS)), trump => 'H');
    is(hand_strength(%hand), 48, 'strength');
    my @changes = ([], [ my_points => 37 ], [ level => 1 ], [ my_points => 66 ], [ talon_left => 0 ], [ talon_left => undef ]);
    is(join(q{}, map { should_close(%hand, level => 2, my_points => 38, talon_left => 4, @{$_}) } @changes), '100000', 'closing');
    is_deeply([ (map { should_claim(my_points => $_) } 65, 66), best_lead(), best_marriage() ], [ 0, 1, undef, undef ], 'the rest');
};

subtest 'bots' => sub {
    is_deeply([ map { Game::Schnapsen::Bot->new(level => $_)->player } undef, 0, 1.5, 9 ], [ ('level:1') x 3, 'level:2' ], 'levels');
    like($LEVEL_2->seed_for('p1', 3), qr/\A[0-9a-f]{64}\z/, 'seed_for');
    croaks { $LEVEL_2->level(1) } qr/read-only/;
    croaks { Game::Schnapsen::Bot->new(player => 'oracle') } qr/\AGame::Schnapsen::Bot: bad player/;
    my %first = map { Game::Schnapsen::Bot->new(player => 'random', seed => $_)->choose(game(), 'p1')->{card} // 0 => 1 } 1 .. 20;
    cmp_ok(scalar keys %first, '>', 1, 'a named player draws on its seed');
    my ($game, $sampler) = (game(), Game::Schnapsen::Bot->new(player => 'sampler:1'));
    is(ref +($game->apply(p1 => $sampler->choose($game, 'p1')))[0], 'HASH', 'a sampler plays');
};

subtest 'dclone' => sub {
    my $game  = game(variant => 'sixtysix');
    my $first = $game->deal;
    step($game) until $game->number == 2 && $game->deal->lead;
    my $history = $first->history;
    my ($copy, $old, $bot) = @{ dclone([ $game, $first->over && $first, $LEVEL_2 ]) };
    is_deeply([ $old->history, $copy->deal->history, $copy->scores ], [ $history, $game->deal->history, $game->scores ], 'copies');
    $copy->apply($copy->turn, $bot->choose($copy, $copy->turn));
    ok($game->deal->lead && !$copy->deal->lead, 'that go their own way');
};

subtest 'what version 0.02 stored' => sub {
    my ($game, $deal) = @{ retrieve('t/data/schnapsen-0.02.storable') };
    is_deeply([ $game->variant, $game->final_claim, $game->deal->lead, $deal->number, $deal->lead ], [ 'schnapsen', 0, 23, 3, undef ], 'opens');
    is(dclone($game)->to_record, $game->to_record, 'and is stored again');
};

subtest 'any sub survives any arguments' => sub {
    local $SIG{__WARN__} = sub { };
    my @junk = (undef, -1, 2**63, "\0\x{263a}", 'p1', [ {} ], { kind => [] }, \1, game(), game()->{core}, game()->deal, $LEVEL_2);
    for my $module (@MODULES, 'Game::Schnapsen::XS') {
        my $stash = do { no strict 'refs'; \%{"${module}::"} };    ## no critic (ProhibitNoStrict)
        my @odd;
        for my $sub (map { $module->can($_) // () } grep { /\A[a-z]/ && !/\A(?:import|readers|views|first|sum|qualify_to_ref)\z/ } keys %{$stash}) {
            for my $arguments (map { _with_each($_, @junk) } @junk) {
                eval { $sub->(@{$arguments}); 1 } or $@ !~ /panic|a bug/ or push @odd, $@;
            }
        }
        is("@odd", q{}, $module);
    }
    croaks { bless({ core => bless { %{ game()->{core} } }, 'Game::Schnapsen::XS' }, 'Game::Schnapsen')->turn } qr/not a match/;
};

sub _with_each {
    my ($first, @others) = @_;
    return [$first], map { ([ $first, $_ ], [ $first, 'p1', $_ ], [ $first, ($_) x 3 ]) } @others;
}

SKIP: {
    skip 'this perl has no threads', 1 if !$Config{useithreads};
    is_deeply([ run_perl(q{}, qw(-Mthreads -MGame::Schnapsen -MGame::Schnapsen::Bot -e), <<'PERL') ], [ 0, '1 1 0', q{} ], 'threads');
my ($game, $bot) = (Game::Schnapsen->build(variant => 'sixtysix', seed => 'x' x 32), Game::Schnapsen::Bot->new);
my $play = sub { $game->apply($game->turn, $bot->choose($game, $game->turn)) until $game->over; $game };
my @threads = map { scalar threads->create($play) } 1, 2;
print join ' ', (map { $_->join->over } @threads), $game->over;
PERL
}

SKIP: {
    skip 'the manual is not in the tarball', 1 if !-f '../../docs/schnapsen.md';
    my ($example) = slurp('../../docs/schnapsen.md') =~ /^```perl\n(.*?)^```/ms;
    like(join(q{|}, run_perl(q{}, '-Mstrict', '-w', '-e', $example)), qr/\A0[|]p[12] wins\n[|]\z/, q{the manual's example});
}

done_testing;
