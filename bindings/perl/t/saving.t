# What a site needs of a game of Ur: text, plain data, a picture and a visitor's bot.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Encode qw(encode);
use Game::RoyalUr;
use Game::RoyalUr::Notation qw(format_record parse_record);
use Game::RoyalUr::Terminal;
use File::Temp;
use JSON::PP;
use Storable qw(dclone);
use Test::More;
use UrTest;

my $G     = 'Game::RoyalUr';
my $JSON  = JSON::PP->new->canonical->convert_blessed;
my $cache = File::Temp->newdir;
local $ENV{UR_CACHE_DIR} = "$cache";

sub facts {
    my ($game) = @_;
    return [ $game->to_text, $game->state, $game->rolls, $game->throw ];
}

subtest 'text gives the same game back at every turn' => sub {
    for my $options ([], [ first => 'dark', rules => 'masters' ], [ position => START, first => 'dark' ], [ position => '4xx2/44/2l1xx2 d 6 0 7 0' ]) {
        my ($game, @found, @expected) = $G->new(seed => 'text', @{$options});
        while (my ($move) = reverse $game->legal) {
            my $copy = $G->from_text($game->to_text);
            $_->play($move) for $game, $copy;
            push @found,    facts($copy);
            push @expected, facts($game);
        }
        is_deeply([ @found, facts($G->from_text($game->to_text)) ], [ @expected, facts($game) ], "with (@{$options})");
    }
};

subtest 'a position is written as it was given' => sub {
    for my $position (START, '22xx2/8/4xx2 l 7 0 7 0') {
        my $game = $G->new(seed => 's', position => $position, first => 'dark');
        $game->resign;
        my $text = $game->to_text;
        like($text, qr/\A\[rules finkel\]\n\[first dark\]\n\[position \Q$position\E\]\n\[seed/, $position);
        is_deeply([ $game->to_record, dclone($game)->to_text, format_record((parse_record($text))[0]) ], [ ($text) x 3 ], 'everywhere');
        Game::RoyalUr::Terminal->new(game => $game)->save("$cache/saved");
        is(slurp("$cache/saved"), $text, 'a file too');
        is($G->from_record($text)->first, 'dark', 'and the first side overrides it');
    }
};

subtest 'from_text names the fault' => sub {
    my $head = "[rules finkel]\n[first light]\n";
    my $bad  = 'the record does not agree with the game it describes';
    for (
        [ undef,                          'from_text wants the text to_text wrote, and was given nothing' ],
        [ {},                             'from_text wants the text to_text wrote, and was given a reference' ],
        [ q{},                            "the text was refused: $bad (empty)" ],
        [ "$head\[position 8/8]\n",       "the text was refused at line 3: $bad (position)" ],
        [ "${head}1. l 1: -\n",           "the text was refused at ply 1: $bad (forfeit)" ],
        [ "${head}1. l 1: a1-a2\n",       'the text was refused at ply 1: you have no piece there' ],
        )
    {
        my ($text, $message) = @{$_};
        croaks { $G->from_text($text) } qr/\AGame::RoyalUr: \Q$message\E at t.saving/, $message;
    }
};

subtest 'from_record forgives what a form or an editor does' => sub {
    my $game = $G->new(seed => 'form');
    $game->play(($game->legal)[0]) for 1 .. 5;
    my $text = $game->to_record;
    is($G->from_record($_)->to_record, $text, 'the same game')
        for uc $text =~ s/\n/ \r\n/gr, "\x{feff}$text", encode('UTF-16', $text), $text =~ s/: /:\x{a0}/gr;
    is(($G->from_record($_))[1]->code, 'bad_record', 'junk is refused') for undef, "\0", [];
    croaks { scalar $G->from_record('junk') } 'line 1';
};

subtest 'the state and the picture tell nothing of the seed' => sub {
    my $seed  = $G->random_seed;
    my $game  = $G->new(seed => $seed, rules => 'route=long pieces=2');
    my $state = $game->state;
    isnt($G->random_seed, $seed, 'seeds are fresh');
    unlike($JSON->encode($state) . $game->to_svg, qr/\Q$seed\E|${\ unpack 'H*', $seed}|true|false/, 'plain data without the seed');
    is_deeply([ @{$state}{qw(side roll position)}, join q{ }, map { $_->{move} } @{ $state->{legal} } ],
        [ $game->side, $game->roll, $game->position, wire($game->legal) ], 'that agrees with the game');
    ok($game->variant->equals($state->{rules}), 'and whose rules can be given back');
    croaks { $G->new(seed => 's', rules => 'pieces=9') } 'pieces';
    ok($game->play($state->{legal}[0]), 'as can its moves');
    my $board = $game->to_svg(seen_by => 'dark', scheme => 'auto', named => 1, choices => 1);
    is(join(q{ }, $board =~ /data-move="([^"]+)"/g), wire($game->legal), 'a board with moves to click');
    like($board, qr/light-dark.*y="64">1<.*data-place="d2"/s, 'in the colours of the page, seen by dark, with names');
    croaks { $game->to_svg(scheme => 'sepia') } 'sepia';
    $game->resign('light');
    like($game->to_svg, qr{\A<svg.*Dark has won by resignation.*</svg>\s*\z}s, 'a picture');
    like($game->review(format => 'html_fragment'), qr/\A(?!.*<(?:html|body))\s*</s, 'a review for a page');
};

subtest 'JSON' => sub {
    my $game = scripted(START, [ 4, 1 ]);
    is( $JSON->encode($game->play('hand-a1')),
        '{"captures":0,"from":"hand","from_cell":-1,"from_step":0,"home":0,"move":"hand-a1","roll":4,"rosette":1,'
            . '"side":"light","to":"a1","to_cell":0,"to_step":4}',
        'a move'
    );
    $game->play('h2-h1');
    is($JSON->encode($game->error),
        '{"code":"no_piece","detail":{"from":"h2","roll":1,"to":"h1"},"hint":null,"message":"you have no piece there"}', 'an error');
    $game->resign;
    is( $JSON->encode($game->result),
        '{"final":"4xx2/8/l3xx2 l 6 0 7 0","home":{"dark":0,"light":0},"how":"resign","is_draw":0,"loser":"light","plies":1,"winner":"dark"}',
        'a result'
    );
    croaks { $JSON->encode($game) } qr/blessed|TO_JSON/, 'but not a game, which holds its seed';
};

subtest q{a visitor's bot} => sub {
    my $B = 'Game::RoyalUr::Bot';
    is_deeply([ map { $_->player } $B->for_visitor($_) ], [$_], $_) for qw(beginner hard expert expectimax:8);
    for my $name ('perfect', 'network,file=t/saving.t', 'expectimax:30', "easy\0", "\x{263a}", q{}, undef) {
        my ($bot, $reason) = $B->for_visitor($name);
        ok(!$bot && $reason && $reason !~ /Game::| line \d/, 'is refused with a reason that can be shown');
    }
    is(scalar $B->for_visitor('network', 'pieces=3'), undef, 'so is one that cannot play these rules');
};

done_testing;
