# Undo and redo in the terminal game of Ur.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Game::RoyalUr::Terminal;
use Test::More;
use UrTest;

my $output;

sub terminal {
    my ($input, @options) = @_;
    return Game::RoyalUr::Terminal->new(streams($input, \$output), seed => 'royalur pinned one', level => 1, @options);
}

sub played {
    my ($words, @options) = @_;
    my $terminal = terminal(join(q{}, map {"$_\n"} split q{ }, $words), @options);
    $terminal->start;
    return $terminal;
}

sub counts {
    my ($terminal) = @_;
    return join q{ }, map { $terminal->history->$_ } qw(undo_count redo_count can_undo can_redo);
}

for my $mode (qw(bot hotseat)) {
    subtest "typed in $mode" => sub {
        my %same = ('1 1 1 undo' => '1 1', '1 1 1 u u redo' => '1 1', '1 1 u u u y y y' => '1 1', '1 1 u 1 redo' => '1 1', 'u redo' => q{});
        is(played($_, mode => $mode)->game->to_text, played($same{$_}, mode => $mode)->game->to_text, $_) for sort keys %same;
        is(counts(played('1 1 1 u',     mode => $mode)), '2 1 1 1', 'the steps');
        is(counts(played('1 1 1 u u 1', mode => $mode)), '2 0 1 0', 'even the same move empties the list of redos');
        is(counts(played('1 1 u new',   mode => $mode)), '0 0 0 0', 'and so does a new game');
    };
}

subtest 'the methods' => sub {
    my $terminal = played('1 1');
    my ($before, $text) = ($terminal->game, $terminal->game->to_text);
    is(join(q{}, map { $terminal->$_ } qw(play_again take_back take_back take_back)), '0110', q{stop short of the program's opening});
    like(join("\n", @{ $terminal->screen }), qr/^Taken back[.]\nThere is nothing to take back[.]$/m, 'and say so');
    ok($terminal->game != $before && $before->to_text eq $text, 'leave the old game alone');
    $terminal->play_again for 1, 2;
    is_deeply([ $terminal->game->to_text, $terminal->events->[-1] ], [ $text, 'Played again.' ], 'and come back');
    is($terminal->swap($before)->person_turn->game, $before, 'swap');
    croaks { $terminal->swap('junk') } 'game is';
    is(played(q{}, mode => 'watch')->take_back, 0, 'nobody takes back what is watched');
};

subtest 'turns from before the terminal had the game' => sub {
    my $game = played('1 1 1', mode => 'hotseat')->game;
    my $text = $game->to_text;
    my $terminal = played('u u redo', mode => 'hotseat', game => $game);
    is(counts($terminal), '1 1 1 1', 'are undone by the command');
    $terminal->command($_) for qw(redo 1 1 undo undo redo redo undo undo);
    is($terminal->game->to_text, $text, 'and so are moves that were not noted one by one');
};

subtest 'after the end' => sub {
    my @keys     = split //, "\nuy";
    my @options  = (mode => 'hotseat', picking => 1, keysource => sub { shift @keys });
    my $terminal = terminal(q{}, @options, game => scripted('4xx2/8/4xxl1 l 0 6 7 0', [1]));
    $terminal->start;
    ok($terminal->game->is_over && $output =~ /u undo  y redo  r route.*Taken back.*Played again/s, 'the keys go back and forward');
    $terminal->take_back;
    $terminal->game->resign;
    is($terminal->screen('ended')->[-1], 'n new game  u take back  y play again  q leave', 'the legend offers a redo if there is one');
};

subtest 'at most 200 steps are kept' => sub {
    my ($game, $history) = (Game::RoyalUr->new(seed => 's'), terminal(q{})->history);
    $history->record(Game::RoyalUr->new(seed => $_)) for 1 .. 205;
    $game = $history->undo while $history->can_undo;
    is_deeply([ $game->seed, $history->redo_count ], [ 5, 200 ], 'and the oldest go first');
};

done_testing;
