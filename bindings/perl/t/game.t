use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use File::Temp;
use Game::RoyalUr;
use Game::RoyalUr::Notation qw(parse_record);
use UrTest;

my $G = 'Game::RoyalUr';

sub facts {
    my ($object, @names) = @_;
    return [ map { $object->$_ } @names ];
}

subtest 'new' => sub {
    my $game = $G->new(seed => 'royalur pinned one', first => undef, rules => undef, position => undef);
    is_deeply(facts($game, qw(side roll throw first opening rolls ply position key seed error result is_over)),
        [   'dark', 1, [ 0, 0, 1, 0 ], 'dark', [ [ 1, 1, 0, 0 ], [ 1, 1, 0, 1 ] ], 3, 0,
            '4xx2/8/4xx2 d 7 0 7 0', '400000000000', 'royalur pinned one', undef, undef, 0
        ], 'a seeded game');
    is_deeply([ $game->variant->name, scalar(() = $game->chances) ], [ 'finkel', 5 ], 'its rules');
    croaks { $game->$_(1) } qr/read-only|Usage/ for qw(side roll seed variant first error log result);
    is_deeply(facts($G->new(seed => 'royalur pinned one', first => 'light'), qw(side roll opening rolls)),
        [ 'light', 2, [], 1 ], 'no opening throw');
    is($G->new(seed => "\0\xff")->seed,                        "\0\xff", 'seeds are bytes');
    is(scripted(START, [], first => 'dark')->side,             'dark',   'first beats the position');
    is(scripted('l3xx2/8/4xx2 l 6 0 7 0', [])->at('a3'),       'light',  'a piece off its route');
    is(scripted('4xx2/8/4xx2 l 7 0 0 7', [1])->result->winner, 'dark',   'a won position');

    croaks { $G->new(seed => $_) } 'wants a seed' for undef, q{};
    croaks { $G->new(seed => 'x' x 65_537) } '64 KB';
    croaks { $G->new(script => []) } 'first';
    croaks { $G->new(seed => 's', position => '4xx2') } 'the position was refused, code 2';
    croaks { $G->new(seed => 's', position => '4xx2/8/4xx2 l 6 0 7 0') } 'does not hold 7 pieces a side';
    croaks { $G->new(seed => 's', first    => 'white') } 'side';
    croaks { $G->new(seed => 's', rules    => 'chess') } 'chess';
    croaks { $G->new(first => 'dark', script => $_) } q{} for 3, [3], [ { roll => 5 } ], [ { roll => 1, faces => 'one' } ];
    for my $faces (qw(1100 100)) {
        my $game = scripted(START, [ { roll => 1, faces => $faces } ]);
        is_deeply([ $game->roll, $game->throw ], [ 1, undef ], "a script goes by its roll, not by $faces");
    }
    croaks { $G->new } qr/ at \Q$0\E line /, 'a croak names the caller';
};

subtest 'play' => sub {
    my $game = scripted(START, [ { roll => 4, faces => '1111' }, 0, 2, 1 ]);
    is_deeply([ wire($game->legal), scalar $game->legal ], [ 'hand-a1', 1 ], 'legal');
    is($game->play('HAND-A1')->trace, '0>4*', 'text');
    is_deeply(facts($game, qw(side roll throw ply rolls)), [ 'dark', 2, undef, 2, 3 ], 'a lost turn passes by itself');
    my %played = (move => 'hand-a1', captures => 0, rosette => 1, home => 0);
    my @log    = (
        { ply => 0, side => 'light', throw => 0, roll => 4, faces => '1111', %played },
        { ply => 1, side => 'light', throw => 1, roll => 0, faces => undef,  move => undef },
    );
    $game->log->[0]{roll} = 9;
    is_deeply($game->log, \@log, 'the log is a copy');
    is_deeply([ $game->forfeits_since, scalar $game->forfeits_since(1), scalar $game->forfeits_since(99) ], [ $log[1], 1, 0 ],
        'forfeits');
    is($game->play(Game::RoyalUr::Move->new(from => 'hand', to => 'c3'))->side, 'dark', 'a Move comes back whole');
    is_deeply([ $game->at('c3'), $game->at('d2'), $game->hand('dark'), $game->home('dark') ], [ 'dark', undef, 6, 0 ], 'counts');
    croaks { $game->at($_) } 'not a square' for 'e1', 'hand', undef;
    $game->play_or_die('a1-a2');
    is_deeply([ $game->roll, $game->legal, $game->play('a2-b2'), $game->error->code ], [ undef, undef, 'no_roll' ], 'run out');
    is_deeply([ (map { $game->undo } 1 .. 4), $game->roll, $game->error ], [ 1, 1, 1, 0, 4, undef ], 'undo');
};

subtest 'refusals' => sub {
    my $game = scripted('4xx2/ll1d4/l3xxl1 l 3 0 6 0', [2]);
    my %code = qw(c1-a1 no_piece d2-f2 not_your_piece a2-h2 wrong_distance a1-b2 own_piece b2-d2 safe_rosette g1-home overshoot);
    for my $move (sort keys %code) {
        my ($from, $to) = split /-/, $move;
        is_deeply([ $game->play($move), @{ facts($game->error, qw(code detail)) } ],
            [ undef, $code{$move}, { from => $from, to => $to, roll => 2 } ], $code{$move});
    }
    $game->play("a2-c2\0\x{263a}");
    is_deeply($game->error->detail, { text => "a2-c2\0\x{263a}", why => 'place' }, 'the text is kept');
    is($game->play($_) // $game->error->code, 'bad_move', 'junk') for undef, [], Game::RoyalUr::Move->new;
    croaks { $game->play_or_die('c1-a1') } 'no_piece: you have no piece there';
    is($game->ply, 0, 'nothing has changed');

    my $E = 'Game::RoyalUr::Error';
    is(join(q{ }, $E->codes),
        'game_over no_roll bad_move no_piece not_your_piece wrong_distance own_piece safe_rosette overshoot bad_record', 'codes');
    is_deeply([ map { $E->message_for($_) } qw(game_over wrong_distance safe_rosette junk) ],
        [ 'the game is already over', 'a piece moves exactly as far as the roll', 'a piece on a rosette cannot be captured', undef ],
        'messages');
    is_deeply($E->of(no_roll => ply => 3)->detail, { ply => 3 }, 'of');
    croaks { $E->of('junk') } 'junk';
};

subtest 'endings' => sub {
    my $game = scripted('4xx2/8/4xxl1 l 0 6 7 0', [1]);
    croaks { $game->resign('white') } 'side';
    is_deeply([ $game->resign, $game->resign, $game->play('g1-home'), $game->error->code ], [ 1, 0, undef, 'game_over' ], 'resign');
    is_deeply(facts($game->result, qw(winner loser how is_draw)), [qw(dark light resign 0)], 'its result');
    is_deeply(facts($game, qw(side roll throw legal is_over)), [ undef, undef, undef, 1 ], 'no turn');
    $game->undo;
    $game->play('g1-home');
    is_deeply(facts($game->result, qw(winner how final home plies)),
        [ 'light', 'home', '4xx2/8/4xx2 d 0 7 7 0', { light => 7, dark => 0 }, 1 ], 'home');
    is_deeply(facts(scripted(START, [ (0) x 15_001 ])->result, qw(winner loser how is_draw plies)),
        [ undef, undef, 'ply_cap', 1, 15_000 ], 'the ply cap');
    is(Game::RoyalUr::Result->new(how => 'ply_cap')->plies, 0, 'no plies');
    croaks { Game::RoyalUr::Result->new(@{$_}) } q{} for [], [ how => 'home' ], [ how => 'ply_cap', winner => 'dark' ];
};

subtest 'any game replays' => sub {
    my $bot = Game::RoyalUr::Bot->new(player => 'random,seed=1');
    my @setups = ((map { [ rules => $_ ] } qw(finkel masters blitz), { pieces => 2 }), [ position => '4xx2/1ld5/4xx2 d 6 0 6 0' ]);
    for my $setup (@setups) {
        my $game = $G->new(seed => 'replay', @{$setup});
        $game->play_or_die($bot->choose($game)) while !$game->is_over;
        for my $record ($game->to_record, (parse_record($game->to_record))[0]) {
            my ($again, $error) = $G->replay($record);
            is_deeply([ $error, $again->log, $again->variant ], [ undef, $game->log, $game->variant ], $setup->[0]);
        }
    }
};

my $text = "[rules finkel]\n[first light]\n1. l 3: hand-b1\n2. d 2: hand-c3\n";

subtest 'bad records' => sub {
    my $refusal = sub { facts(($G->replay(@_))[1], qw(code detail)) };
    is_deeply($refusal->("x\n"), [ bad_record => { line => 1, why => 'rules' } ], 'unparsable');
    is_deeply($refusal->($text =~ s/hand-c3/-/r), [ bad_record => { ply => 1, why => 'forfeit' } ], 'contradictory');
    is_deeply($refusal->($text =~ s/c3/d3/r), [ wrong_distance => { qw(from hand to d3 roll 2 ply 1) } ], 'illegal');
    is($refusal->($_)->[0], 'bad_record', 'junk') for undef, [], {}, { first => 'dark', turns => 3 };
    my $edited = sub {
        my %field = @_;
        my ($record) = Game::RoyalUr::Notation::parse_record(delete $field{text} // $text);
        @{ $record->{turns}[1] }{ keys %field } = values %field;
        return $refusal->($record);
    };
    is_deeply($edited->(roll => 5),     [ bad_record => { ply => 1, why => 'roll' } ],                'an impossible roll');
    is_deeply($edited->(side => 'red'), [ bad_record => { ply => 1, why => 'side' } ],                'an impossible side');
    is_deeply($edited->(move => 'zz'),  [ bad_move   => { ply => 1, why => 'shape', text => 'zz' } ], 'an impossible move');
    is($edited->(roll => 5, text => $text =~ s/b1/c1/r)->[1]{ply}, 0, 'after an illegal one');
    is(($G->replay($text, rules => { pieces => 2 }))[0]->hand('dark'), 1, 'other rules');
    croaks { $G->replay($text, rules => 'chess') } 'chess';
};

subtest 'the manners of Perl subs' => sub {
    my $game = scripted('4xx2/1ld5/4xx2 l 6 0 6 0', [1]);
    is(wire($game->play($game->legal)), 'hand-d1', 'play takes the first of a list');
    my $board = Game::RoyalUr::Engine->new;
    is($board->unapply($board->forfeit('masters'), 'masters')->to_string, START, 'rules that are not needed are ignored');
    for my $missing ($game->roll, $game->at('a1')) {
        is($missing //= 'none', 'none', 'an undef result can be changed');
    }
};

subtest 'load' => sub {
    my $folder = File::Temp->newdir;
    is($G->load(spew("$folder/a", "\xef\xbb\xbf" . uc($text) =~ s/\n/ \r\n\r\n/gr))->to_record, $text, 'as editors save it');
    my (undef, $error) = $G->load(spew("$folder/b", "${text}junk\n"));
    is_deeply([ $error->code, $error->detail->{line} ], [ 'bad_record', 5 ], 'a bad file');
    croaks { my $game = $G->load("$folder/missing") } 'missing';
    croaks { $G->load("$folder/a\0b") } 'NUL';
};

done_testing;
