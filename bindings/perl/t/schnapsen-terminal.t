use 5.014;
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Game::Schnapsen::Terminal;
use Test::More;
use UrTest;

my $ZEROS = "\0" x 32;
my $output;

# p1 holds AS AH JH AD JC, and leads. Clubs are trumps.
sub terminal {
    my ($input, @options) = @_;
    my $game = Game::Schnapsen->build(variant => 'schnapsen', seed => $ZEROS, dealer => 'p2');
    return Game::Schnapsen::Terminal->new(streams($input, \$output), ascii => 1, game => $game, @options);
}

sub keyed {
    my ($keys, @options) = @_;
    my @keys = split //, $keys;
    return terminal("ah\n", keysource => sub { shift @keys }, @options);
}

sub brief {
    my ($move) = @_;
    return $move && join q{ }, grep {defined} @{$move}{qw(kind card suit)};
}

# A match in which p1 is on lead with marriages in two suits.
sub two_marriages {
    for my $number (1 .. 10_000) {
        my $game = Game::Schnapsen->build(variant => 'sixtysix', seed => sprintf('%32d', $number), dealer => 'p2');
        return $game if join(q{}, map { $_->{suit} } @{ $game->deal->can_marry('p1') }) eq 'HS';
    }
    return BAIL_OUT('no such deal');
}

subtest 'options' => sub {
    my $terminal = terminal(q{});
    is_deeply([ map { $terminal->$_ } qw(variant mode seat level colour interactive picking) ], [ (undef) x 5, 0, 0 ], 'are as given');
    croaks { $terminal->mode('watch') } qr/read-only/;
    my %people = (bot => '10', junk => '10', hotseat => '11', watch => '00');
    is(join(q{}, map { terminal(q{}, mode => $_->[0])->is_human($_->[1]) } [ $_, 'p1' ], [ $_, 'p2' ]), $people{$_}, $_) for sort keys %people;
    is_deeply($terminal->options('p1'), [qw(exchange close lead)], 'the kinds of move');
    is_deeply([ map { $_->{name} } @{ Game::Schnapsen::Terminal->options } ], [qw(mode level seat seed)], q{a launcher's});
    croaks { terminal(q{}, seat => 'p3') } qr/a seat is p1 or p2/;
    croaks { terminal(q{}, game => undef)->render } qr/no match yet/;
};

subtest 'cards' => sub {
    my ($plain, $lively) = (terminal(q{}), terminal(q{}, ascii => 0, colour => 1));
    is_deeply([ map { ($_->pretty(14), $_->plain(14), $_->pretty(undef)) } $plain, $lively ], [ qw(TD 10D -), "\e[31mT♦\e[0m", '10♦', q{-} ], 'names');
    is(join("\n", @{ $plain->fan([ 7, 2, 24 ], { 2 => 'fresh', 24 => 'cursor' }) }, q{}) =~ s/ $/|/gmr, <<'TEXT', 'a fan');
+-------+ #=======# +=======+|
|A      | #T      # !9      !|
|       | #       # !       !|
|   H   | #   S   # !   C   !|
|       | #       # !       !|
|      A| #      T# !      9!|
+-------+ #=======# +=======+|
TEXT
    is_deeply([ $plain->fan([]), $plain->card_back->[1], $lively->card_back->[1] ], [ [ (q{}) x 7 ], '|#######|', "\e[90m│▒▒▒▒▒▒▒│\e[0m" ], 'no cards');
    is_deeply([ map { $plain->card_named($_, [ 1, 14 ]) } ' 1 0 d', 'As', 'AH', q{}, undef ], [ 14, 1, (undef) x 3 ], 'card_named');
};

subtest 'the screen' => sub {
    my $terminal = terminal(q{});
    my $game     = $terminal->game;
    is_deeply([ @{ $terminal->render }[ 0 .. 6, 14 ] ],
        [ q{}, 'Game points left   you 7   them 7   (down to zero, schnapsen)', q{}, 'Deal 1   trump C   talon 10', 'Card points   you 0   them 0',
            'Turn-up: AC', q{}, join q{ }, map {"$_     "} qw(AS AH JH AD JC) ], 'at the start');
    $game->apply(p1 => $_) for { kind => 'close' }, { kind => 'lead', card => 11 };
    is_deeply([ @{ $terminal->table_lines('p2') }[ 0, 2 ] ], [ 'Deal 1   trump C   talon 10 (closed)', 'Led: JH' ], 'after a lead');
    is_deeply([ map { $terminal->card_line('p2', $_) } 10, 5 ], [ 'QH: takes the trick, 5 points, which puts you on 5', 'JS: loses the trick, 4 points' ], 'answers');
    $game->apply(p2 => { kind => 'follow', card => 10 });
    is_deeply([ @{ $terminal->table_lines('p1') }[ 1, 2 ] ], [ 'Card points   you 0   them 5', 'Last trick: JH and QH to them' ], 'after a trick');
    $terminal->game(two_marriages());
    is($terminal->score_line, 'Game points   you 0   them 0   (first to 7, sixtysix)', 'Sixty-Six');
    like($terminal->hand_lines('p1')->[-1], qr/\AMarriages: H for [24]0, S for [24]0\z/, 'marriages');
};

subtest 'sentences' => sub {
    my $terminal = terminal(q{}, seat => 'p2');
    is($terminal->describe({ kind => 'follow', card => 8 }, 'p2'), 'You played TH', 'a card');
    is($terminal->describe({ kind => 'marriage', suit => 'H' }, 'p1'), 'They declared a marriage in H', 'a marriage');
    $terminal->announce($_) for { kind => 'trick', winner => 'p2' }, { kind => 'exchange' }, { kind => 'deal' },
        { kind => 'deal_end', how => 'last_trick', winner => 'p1', game_points => 1 }, { kind => 'deal_end', how => 'drawn' };
    like($output, qr/\A  You take it[.]\n\nThey win the deal on the last trick, for 1 game point[.]\n.*drawn.*Nobody scores/, 'events');
    is($terminal->result_line, q{}, 'no result yet');
};

subtest 'typed moves' => sub {
    my %move = (" Ah \r\n" => 'lead 7', "X\n" => 'exchange', "close\n" => 'close', "ks\nout\nm h\n\njc\n" => 'lead 23', "o\n" => undef);
    is_deeply({ map { $_ => brief(terminal($_)->human_move('p1')) } keys %move }, \%move, 'are read');
    terminal("?\nq\n")->human_move('p1');
    my $may = 'You may: close, exchange, lead';
    like($output, qr/> $may\n.*out to claim 66.*> I did not follow that[.] $may[.] Type [?] for help[.]\n/s, 'or answered');
    is(brief(terminal("md\nM  S\n", game => two_marriages())->human_move('p1')), 'marriage S', 'a marriage');
    like($output, qr/You do not hold that marriage[.]/, 'that is held');
};

subtest 'keys' => sub {
    my %move = (
        "\n" => 'lead 1', "\t " => 'lead 7', "\e[D\r" => 'lead 23', "\e[Z\e[Z\n" => 'lead 13', "\e[F\n" => 'lead 23', "\e[6~\e[1~\n" => 'lead 1',
        "\ex" => 'exchange', C => 'close', 't' => 'lead 7', "q\n" => undef, "\cC\n" => undef, "\cD\n" => undef,
    );
    is_deeply({ map { $_ => brief(keyed($_)->human_move('p1')) } keys %move }, \%move, 'pick');
    my $terminal = keyed('oz?');
    ok(!$terminal->human_move('p1') && $terminal->quit && !$terminal->raw, 'the end of the keys stops');
    like($output, qr/^  \Q$_\E$/m, $_) for 'AS: you lead it', 'also: x exchange   c close', 'you cannot claim here', 'that key does nothing here', $terminal->pick_help->[0];
    $terminal = keyed("qz\n");
    is_deeply([ map { brief($terminal->pick_move('p1')) } 1, 2 ], [ undef, 'lead 1' ], 'stopping once is not for ever');
    is(brief(keyed('mdms', game => two_marriages())->pick_move('p1')), 'marriage S', 'one of two marriages');

    $terminal = keyed("\e[5~\x7f\e[99~", pending => ['a']);
    is_deeply([ map { $terminal->read_key } 1 .. 5 ], [ qw(a page_up backspace escape), undef ], 'read_key');
    $terminal = terminal("as\n", picking => 1);
    ok(!$terminal->enter_raw && $terminal->human_move('p1') && !$terminal->picking, 'without keys, moves are typed');
};

subtest 'play' => sub {
    is(terminal(q{})->play(variant => 'skat')->code, 'bad_variant', 'a match that cannot start');
    like($output, qr/\ACannot start: /, 'says so');
    my $ending = { schnapsen => qr/over \d+ deals, with [1-7] still to find (?:against|from) you/, sixtysix => qr/\d+ to \d+, over \d+ deals/ };
    for my $variant (sort keys %{$ending}) {
        my $terminal = terminal(q{}, variant => $variant, keysource => sub {"\n"}, interactive => 1);
        ok($terminal->play(seed => $ZEROS)->over && !$terminal->raw, "$variant is played out with Enter");
        like($output, qr/\n\n(?:You|They) win the match,? (?:$ending->{$variant})[.]\n\z/, 'to its result');
        like($output, qr/\e\[HThey played \w+\e\[K\n  (?:You|They) take it[.]\e\[K\n/,  q{with the program's moves above the table});
        like($output, qr/They led \w+\e\[K\n(?:(?!\e\[H).)*#=======#/s,                'and the drawn card marked');
    }
    my $asked = 0;
    terminal(q{}, keysource => sub { $asked++ % 2 ? "\n" : q{?} }, interactive => 1)->play(variant => 'sixtysix', seed => $ZEROS);
    is(scalar(grep { tr/\n// >= 24 } $output =~ /\e\[H(.*?)\e\[J/gs), 0, 'every frame fits 24 rows');
    my $terminal = terminal(q{}, keysource => sub { die "broken\n" });
    croaks { $terminal->play } qr/\Abroken/;
    ok(!$terminal->raw, 'a failure lets the keyboard go');
};

done_testing;
