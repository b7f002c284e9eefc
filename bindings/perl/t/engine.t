use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Game::RoyalUr::Engine qw(:all);
use Game::RoyalUr::Variant;
use UrTest;

my $E = 'Game::RoyalUr::Engine';
sub board { my ($text) = @_; return $E->new(position => $text) }

is_deeply(
    [ EMPTY, LIGHT, DARK, SIDE_LIGHT, SIDE_DARK, ROUTE_SHORT, ROUTE_LONG, FILES, ROWS, CELLS, PIECES_MAX, MOVES_MAX, ROLL_MAX ],
    [ 0, 1, 2, 0, 1, 0, 1, 8, 3, 20, 7, 7, 4 ], 'constants');
is_deeply([ WIN, DEPTH_MAX, ONGOING, WON, DRAWN, BY_HOME, BY_PLY_CAP ], [ 1e6, 32, 0, 1, 2, 1, 2 ], 'more constants');
is_deeply([ POS_OK, POS_NULL, POS_ROWS, POS_WIDTH, POS_LETTER, POS_GAP, POS_X, POS_SIDE, POS_COUNT, POS_FIELD, POS_LONG ],
    [ 0 .. 10 ], 'faults');
is_deeply([ other(0), other(1), other(5), piece_of(0), piece_of(1) ], [ 1, 0, 0, LIGHT, DARK ], 'functions');
is_deeply([ $E->abi_version, $E->ply_cap ], [ 5, 15_000 ], 'class figures');

subtest 'making boards' => sub {
    my $live = $E->live;
    is($E->new->to_string,                                START,                   'the start');
    is($E->new(pieces => 0)->to_string,                   '4xx2/8/4xx2 l 0 0 0 0', 'no pieces');
    is($E->new(pieces => 2, position => START)->hand(0), 7,                       'a position overrides pieces');
    croaks { $E->new(pieces => $_) } 'whole number from 0 to 7' for 8, -1, 1.5, 'x', q{}, '07', undef;
    croaks { board('4xx2/8 l 7 0 7 0') } 'code 2';
    croaks { $E->new(_ptr => 12_345) } 'made by new, of_string or clone';
    croaks { $E->new->_ptr } 'private';
    is_deeply([ $E->of_string($_) ], [ undef, POS_NULL ], 'no text') for undef, q{};
    is_deeply([ $E->of_string(START . "\0") ],       [ undef, POS_COUNT ],  'a NUL is not the end');
    is_deeply([ $E->of_string("\x{263a}" . START) ], [ undef, POS_LETTER ], 'a wide character');
    is(($E->of_string('llllxx2/8/4xx2 l 7 0 7 0'))[1], POS_OK, 'totals are not checked');
    is($E->live,                                       $live,  'nothing is left');

    @Sub::Engine::ISA = $E;
    my $board = Sub::Engine->new->set_ply(9);
    my $clone = $board->clone;
    $board->put(0, LIGHT);
    is_deeply([ ref $clone, $clone->ply, $clone->at(0), $E->live ], [ 'Sub::Engine', 9, EMPTY, $live + 2 ], 'a clone');
    ok(UNIVERSAL::isa($clone, 'ARRAY'), 'is an array');    ## no critic (ProhibitUniversalIsa)
};

subtest 'editing' => sub {
    my $board = $E->new;
    is($board->put(9, DARK)->put(0, LIGHT)->put(1, LIGHT)->lift(1)->set_hand(0, 5)->set_home(0, 1)->set_hand(1, 6)->set_side(1),
        $board, 'setters chain');
    my $text = '4xx2/3d4/l3xx2 d 5 1 6 0';
    is_deeply([ $board->to_string, $board->key_hex ], [ $text, '410000080001' ], 'text and key');
    is_deeply([ $board->count(0), $board->consistent(7), $board->consistent(6) ], [ 1, 1, 0 ], 'counts');
    for my $bad (-1, 20, 2**32, 1e30, undef, 'x', []) {
        $board->put($bad, LIGHT)->put(3, $bad)->lift($bad)->set_side($bad)->set_hand($bad, 1)->set_home(0, $bad);
        is_deeply([ $board->to_string, map { $board->$_($bad) } qw(at hand home count) ], [ $text, (-1) x 4 ], 'out of range');
    }
    is($board->set_ply(2**32 - 1)->set_ply(-1)->ply, 2**32 - 1, 'a negative ply is ignored');
    $board->forfeit;
    is($board->ply, 2**32, 'the ply does not wrap');
};

subtest 'tables' => sub {
    is(join(q{ }, map { $E->cell_name($_) } $E->all_cells),
        'a1 b1 c1 d1 g1 h1 a2 b2 c2 d2 e2 f2 g2 h2 a3 b3 c3 d3 g3 h3', 'cells');
    is_deeply([ map { $E->cell_of($E->file_of($_), $E->row_of($_)) } 0 .. 19 ], [ 0 .. 19 ],         'files and rows');
    is_deeply([ grep { $E->is_rosette($_) } -1 .. 20 ],                         [ 0, 4, 9, 14, 18 ], 'rosettes');
    is(join(q{ }, map { $E->cell_name($E->route_cell(ROUTE_LONG, SIDE_DARK, $_)) } 1 .. $E->route_len(ROUTE_LONG)),
        'd3 c3 b3 a3 a2 b2 c2 d2 e2 f2 g2 g1 h1 h2 h3 g3', 'a route');
    is_deeply([ map { $E->route_step(0, 0, $_) } 3, 4, 14, 20, 21, -1 ], [ 1, 14, 0, 0, 0, 0 ], 'steps');
    is_deeply([ grep { $E->route_shared(0, $_) } -1 .. 20 ],             [ 6 .. 13 ],           'shared cells');
    my @none = ($E->cell_of(4, 0), $E->cell_of(8, 1), $E->file_of(20), $E->row_of(-1), $E->route_len(2));
    is_deeply([ @none, map { $E->route_cell(0, 0, $_) } 0, 15 ], [ (-1) x 7 ], 'no answer');
    is_deeply([ $E->cell_name(20), $E->route_shared(2, 9), $E->chances(5, 0), $E->chances(4, 1) ], [ undef, 0 ], 'nor here');
    is_deeply([ $E->chances(3, 4) ], [ [ 1, 3, 8 ], [ 2, 3, 8 ], [ 3, 1, 8 ], [ 4, 1, 8 ] ], 'chances');
    is($E->count_positions, '275827872', 'positions');
};

subtest 'rules' => sub {
    is_deeply($E->rules({ dice => 3.9, safe_rosettes => 'yes', route => 'long' }),
        { route => 'long', dice => 3, zero_rolls => 0, safe_rosettes => 1, pieces => 7 }, 'overrides');
    is($E->rules('blitz')->{captures_grant_rolls}, 1, 'blitz');
    my @bad = ('Finkel', 'pieces=3', q{}, [], { pieces => 8 }, { dice => undef }, { route => 1 }, { colour => 1 });
    croaks { $E->rules($_) } q{} for @bad, Game::RoyalUr::Variant->of;
    croaks { $E->new->apply(($E->new->moves(1))[0], 'chess') } 'chess';
};

subtest 'moving' => sub {
    my $board = board('4xx2/l2d4/4xxl1 l 5 0 6 0');
    is_deeply([ map { $_->trace } $board->moves(3, { safe_rosettes => 0 }) ], [ '0>3', '5>8x*' ], 'moves');
    is_deeply([ scalar $board->moves(1), scalar $board->moves(0) ], [ 3, 0 ], 'counted in scalar context');
    croaks { $board->moves($_) } 'whole number from 0 to 4' for undef, q{}, 1.5, 5, -1;
    my $exit = ($board->moves(1))[-1];
    is_deeply([ map { $exit->$_ } qw(side roll from to from_step to_step from_cell to_cell captures rosette home) ],
        [ 'light', 1, 'g1', 'home', 14, 15, 4, -1, 0, 0, 1 ], 'a move');
    croaks { $exit->to('a1') } qr/Usage/;

    my $token = $board->apply(Game::RoyalUr::Move->new(from_cell => 6, to_cell => 9));
    is_deeply([ $board->to_string, $board->ply ], [ '4xx2/3l4/4xxl1 l 5 0 7 0', 1 ], 'apply reads the board');
    is_deeply([ $board->apply(Game::RoyalUr::Move->new(from_cell => $_, to_cell => 9)) ], [undef], 'no piece') for 6, 20, -7;
    croaks { $board->apply($_) } 'not a Game::RoyalUr::Move' for undef, 'a2-d2', {}, bless {}, 'Game::RoyalUr::Move';
    croaks { $board->unapply($_) } 'undo token' for undef, \$token, "${token}a", 'a' x length $token, "b" . substr $token, 1;
    is($board->unapply($board->forfeit)->unapply($token)->to_string, '4xx2/l2d4/4xxl1 l 5 0 6 0', 'unapply');

    my $crowd = board('4xx2/llllllll/llllxxll l 7 0 7 0');
    $crowd->lift($_) for 6, 10;
    cmp_ok(scalar $crowd->moves($_), '<=', 7, 'a crowded board') for 1 .. 4;
    is(scalar board('4xx2/l1l1l1l1/1l1lxx1l l 7 0 7 0')->moves(1), 7, 'has at most seven moves');
};

subtest 'endings' => sub {
    my @boards = ($E->new, board('4xx2/8/4xx2 l 7 0 0 7')->set_ply(15_000), $E->new->set_ply(15_000));
    is_deeply([ map { [ $_->status, $_->how, $_->winner ] } @boards ],
        [ [ ONGOING, 0, -1 ], [ WON, BY_HOME, 1 ], [ DRAWN, BY_PLY_CAP, -1 ] ], 'status');
    is_deeply([ map { $E->new->walk($_) } -1 .. 5 ],           [ 1, 1, 5, 28, 192, 1492, 12_469 ], 'walk');
    is_deeply([ map { $E->new->walk($_, 'masters') } 1 .. 3 ], [ 4, 19, 116 ],                     'under masters');
    is_deeply([ $boards[1]->walk(99), $E->new->set_ply(14_999)->walk(99) ], [ 1, 5 ], 'to the end');
    is_deeply($boards[1]->search(1), { index => -1, depth => 0, value => 0, nodes => 0, stopped => 0 }, 'nothing to search');
};

subtest 'choosing' => sub {
    my $board = board('4xx2/1ld5/4xx2 l 6 0 6 0');
    is_deeply([ map { $board->evaluate($_) } 0, 1, 2 ], [ -16, 16, 0 ], 'evaluate');
    is($E->new->set_hand(0, 6)->evaluate(0, undef, { entry => -5 }), -5, 'with weights');
    croaks { $board->evaluate(0, undef, $_) } q{} for [], 3, { luck => 1 }, { entry => 1e30 };
    is_deeply([ map { $board->greedy($_) } 1, 0, 5, -1 ], [ 1, -1, -1, -1 ], 'greedy');
    is_deeply($board->search(1, depth => 1, budget => undef), { index => 1, depth => 1, value => 112, nodes => 2, stopped => 0 },
        'search');
    is($board->search(1, budget => 50)->{stopped}, 1, 'within a budget');
    croaks { $board->search(1, @{$_}) } $_->[0]
        for [ depth => 33 ], [ depth => -1 ], [ budget => 2_000_000_001 ], [ budget => 1.5 ], [ speed => 1 ];
    croaks { $board->search(5) } 'whole number from 0 to 4';
};

subtest 'a signal ends a search' => sub {
    needs_unix();
    my $board = board('4xx2/1ld5/4xx2 l 6 0 6 0');
    local $SIG{ALRM} = sub { die "too slow\n" };
    croaks { alarm 1; $board->search(1) } qr/\Atoo slow/;
};

done_testing;
