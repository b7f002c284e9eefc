use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use Digest::SHA qw(sha256);
use File::Temp;
use Game::RoyalUr::Terminal;
use UrTest;

my $T       = 'Game::RoyalUr::Terminal';
my $MIDGAME = '4xx2/1ld1l3/3lxxl1 l 3 0 6 0';
my $folder  = File::Temp->newdir;
my $output;

sub terminal {
    my ($input, @options) = @_;
    return $T->new(streams($input, \$output), seed => 'royalur pinned one', level => 1, @options);
}

sub keyed {
    my ($keys, @options) = @_;
    my @keys = split //, $keys;
    return terminal(q{}, picking => 1, keysource => sub { shift @keys }, @options);
}

sub midgame { return (mode => 'hotseat', game => scripted($MIDGAME, [ { roll => 1, faces => '0100' }, 0, 2 ])) }

sub has {
    my ($lines, $line) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;    ## no critic (ProhibitPackageVars)
    return like(ref $lines ? join "\n", @{$lines} : $lines, qr/^\Q$line\E$/m, "has: $line");
}

subtest 'options' => sub {
    my @names = qw(mode side first rules interactive colour unicode picking pace route);
    my $plain = terminal(q{});
    is_deeply([ map { $plain->$_ } @names ], [ qw(bot light roll finkel), (0) x 6 ], 'defaults');
    local $ENV{NO_COLOR} = 1;
    my $lively = terminal(q{}, interactive => 1);
    is_deeply([ map { $lively->$_ } qw(colour unicode picking pace) ], [ 0, 1, 0, 1 ], 'when interactive');
    isnt($T->new->seed, $T->new->seed, 'a random seed');
    croaks { $T->new($_ => 'junk') } 'junk' for qw(mode side first level pace rules player game);
    croaks { $T->new(@{$_}) } $_->[0] for [ level => 5 ], [ pace => -1 ];
};

subtest 'the board' => sub {
    my $terminal = terminal(q{}, midgame());
    $terminal->command('d1-c1');
    is(join("\n", @{ $terminal->screen }, q{}), <<'TEXT', 'a whole screen');
The Royal Game of Ur   finkel, two players

    dark   hand @ @ @ @ @ @   home none
      a     b     c     d     e     f     g     h
    +-----+-----+-----+-----+           +-----+-----+
  3 |*    |     |     |     |           |*    |     |
    +-----+-----+-----+-----+-----+-----+-----+-----+
  2 |     |  O  |  @  |*    |  O  |     |     |     |
    +-----+-----+-----+-----+-----+-----+-----+-----+
  1 |*    |     | _O_ |     |           |* O  |     |
    +-----+-----+-----+-----+           +-----+-----+
    light  hand O O O   home none

Light rolled 2

Light played 1: d1-c1.
Dark rolled nothing and lost the turn.
TEXT
    has($terminal->board_lines(($terminal->candidates)[0]), '  1 |*(O) |     | [ ] |     |           |* O  |     |');
    my $fresh = terminal(q{}, midgame(), route => 1);
    my %after = map { wire($_) => $fresh->board_lines($_) } $fresh->candidates;
    has($after{'b2-c2'},   '    dark   hand @ @ @ @ @ @ <@>   home none');
    has($after{'g1-home'}, '    light  hand O O O   home (O)');
    has($fresh->screen,    $_)
        for 'Light rolled 1   . ^ . .', 'The short route, as light travels it:',
        '    3     .     .     .     .                 .     .  ', '    1     4     3     2     1                14    13  ';
    cmp_ok(scalar @{ keyed(q{}, route => 1)->screen($_) }, '<', 24, "the $_ screen fits") for qw(pick help);

    my $entry = terminal(q{}, game => scripted(START, [2]));
    has($entry->screen('pick'), $_) for '    light  hand O O O O O O [ ]   home none', '2: hand-c1   enters the board';
    has(terminal(q{}, game => scripted(START, [4]))->screen, 'You rolled 4');
    has(terminal(q{}, game => scripted(START, [ { roll => 4, faces => '000' } ], rules => 'masters'))->screen,
        'You rolled 4   . . .   (nothing marked is worth four)');

    my $coloured = join "\n", @{ terminal(q{}, colour => 1)->screen('pick') };
    like($coloured, qr/\A\e\[1;38;5;220mThe Royal Game of Ur\e\[0m/, 'colour');
    is($coloured =~ s/\e\[[0-9;]*m//gr, join("\n", @{ terminal(q{})->screen('pick') }), 'adds only codes');
    terminal(q{}, interactive => 1, colour => 0)->show;
    like($output, qr/\A\e\[H(?:.*\e\[K\n)+\e\[J\z/, 'drawn in place');
    like($output, qr/\xe2\x95\xad\xe2\x94\x80/,     'in UTF-8');
};

subtest 'typed play' => sub {
    my $terminal = terminal(" 1 \nmoves\nhelp\nUNDO\nu\nquit\nnever read\n", record => "$folder/game");
    is_deeply($terminal->events, [ 'To see who starts, light threw ^ ^ . . 2 and dark ^ ^ . ^ 3.', 'Dark moves first.' ], 'opening');
    is($terminal->start, 0, 'start');
    has($output, $_)
        for 'The Royal Game of Ur   finkel, you are light, against level 1', '    1  2: hand-c1   enters the board', 'light (2)> ',
        'Dark played 1: hand-d3.', 'You played 2: hand-c1.', '    1: hand-d3', 'Taken back.', 'There is nothing to take back.';
    is(slurp("$folder/game"), $terminal->game->to_record, 'the record');
    is($terminal->game->ply,  1,                          'undo goes back to the choice');

    $terminal = terminal(q{}, midgame());
    my %says = (
        7                    => 'There are only 4 moves to choose from.',
        8                    => q{I do not know '8'. A move is two places, like hand-b1 or a2-d2, or its number in the list.},
        'a2-b2'              => 'You have no piece there.',
        record               => 'record wants the name of a file.',
        "record $folder/A b" => "The game is written to $folder/A b.",
        'level 5'            => 'A level is a number from 1 to 4.',
        'Level 3'            => 'The program now plays at level 3.',
    );
    has($terminal->command($_) || $terminal->screen, $says{$_}) for sort keys %says;
    ok(!$terminal->save("$folder/no/such"),          'a save that fails');
    ok($terminal->command($_),                       "$_ leaves") for qw(quit Q exit);
    ok(!$terminal->command('r') && $terminal->route, 'route');
    $terminal->command('new');
    is($terminal->game->seed, sha256('royalur pinned onenext'), 'a new game');
    like($terminal->events->[0], qr/\ATo see who starts/, 'with new events');
};

subtest 'endings' => sub {
    terminal("g1-home\n1\n", game => scripted('4xx2/8/4xxl1 l 0 6 5 2', [1]))->start;
    has($output, $_)
        for 'You played 1: g1-home, home.', 'Light won, all 7 home to 2, in 1 plies.', 'The game is over. Type new, undo or quit.';
    my $watched = terminal("unread\n", mode => 'watch');
    $watched->start;
    ok($watched->game->is_over && readline $watched->in, 'watching reads nothing');
    has($output, 'The Royal Game of Ur   finkel, level 1 against itself');
    terminal(q{}, mode => $_, side => 'dark', game => scripted(START, [ 1, 0 ]))->start for qw(bot watch);
    has($output, 'The rolls of this game have run out.');
    my $blocked = terminal(q{}, game => scripted('4xxd1/8/4xx2 l 7 0 0 6', [ 1, 3 ]));
    $blocked->command(1);
    has($blocked->events, 'Dark rolled 3 and could not move.');
};

subtest 'keys' => sub {
    my $terminal = keyed(q{}, mode => 'hotseat', game => scripted('4xx2/1l3l2/2llxx2 l 3 0 7 0', [3]));
    is(wire($terminal->candidates), 'hand-b1 d1-a1 c1-a2 b2-e2 f2-h1', 'candidates');
    my $walk = sub { join q{}, map { $terminal->steer($_) } @_ };
    is($walk->(qw(backtab tab tab 4 7 x)), '401333', 'tab and digits');
    is($walk->('left', ('right') x 5),     '321044', 'across');
    is($walk->(qw(up up), ('down') x 5),   '3342100', 'down');

    my %choice = (
        "\r" => 'd1-c1', "\t " => 'b2-c2', "\e[Z\n" => 'g1-home', "\eOD\n" => 'b2-c2', "\e[5~3\n" => 'e2-f2', "?u\n" => 'd1-c1',
        u => 'undo', n => 'new', r => 'route', qq => 'quit', "\e\e" => 'quit', qxq => undef, "\cC\n" => undef, "\cD\n" => undef,
    );
    is_deeply({ map { $_ => keyed($_, midgame())->pick } keys %choice }, \%choice, 'pick');
    keyed('q?', midgame())->pick;
    has($output, 'Press q again to leave the game, or any other key to stay.');
    like($output, qr/^arrows choose a piece  enter move it.*arrows, tab     walk the pieces that can move/ms, 'legend and help');
    is_deeply([ map { keyed($_, game => scripted('4xx2/8/4xx2 l 0 7 7 0', []))->pick } "\n", 'xu', 'q' ], [qw(new undo quit)], 'ended');
    has($output, 'n new game  u take back  q leave');

    my @pauses;
    my $paced = keyed("\n" x 30, pace => 0.5, sleeper => sub { push @pauses, @_ });
    $paced->start;
    is_deeply(\@pauses, [ map {0.5} grep { !$_->{move} || $_->{side} eq 'dark' } @{ $paced->game->log } ], 'pauses');

    croaks { keyed(q{}, keysource => sub { die "broken\n" }, record => "$folder/died")->start } qr/\Abroken/;
    ok(-s "$folder/died", 'loses no game');
};

subtest 'an interrupt' => sub {
    needs_unix();
    is(keyed(q{}, keysource => sub { kill INT => $$; sleep 5 }, record => "$folder/int")->start, 0, 'ends the session');
    ok(-s "$folder/int", 'and loses no game');
};

subtest 'a named player' => sub {
    local $ENV{UR_CACHE_DIR} = "$folder/cache";
    my @told;
    for (1, 2) {
        terminal(q{}, mode => 'watch', level => undef, player => 'perfect', rules => { pieces => 1 })->start;
        push @told, scalar(() = $output =~ /^Solving the game/mg);
    }
    like($output, qr/perfect against itself.* won, all 1 home/s, 'plays');
    is("@told", '1 0', 'and says when it has to solve the game');
};

package Tied {    ## no critic (RequireFilenameMatchesPackage)
    sub TIEHANDLE { my ($class, @lines) = @_; return bless \@lines, $class }
    sub READLINE  { my ($self) = @_; return shift @{$self} }
    sub PRINT     { my ($self, @text) = @_; return push @{$self}, @text }
}
tie *TIED_IN, 'Tied', "1\n";
my $text = tie *TIED_OUT, 'Tied';
$T->new(in => \*TIED_IN, out => \*TIED_OUT, seed => 's')->start;
like("@{$text}", qr/You played/, 'tied handles');

done_testing;
