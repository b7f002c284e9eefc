# `royalur` and `schnapsen`, played with keys in a real terminal.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use File::Temp;
use Test::More;
use Time::HiRes qw(sleep);
use UrTest;

my $folder = File::Temp->newdir;
my @tmux   = (qw(tmux -u -f /dev/null -S), "$folder/socket");
END { local $? = 0; system @tmux, 'kill-server' if -e "$folder/socket" }

sub press { my @keys = @_; return system @tmux, 'send-keys', @keys }

sub sees {
    my ($pattern, $name) = @_;
    my $screen;
    for (1 .. 200) {
        open my $pane, q{-|}, @tmux, qw(capture-pane -p) or BAIL_OUT("cannot run tmux: $!");
        $screen = do { local $/ = undef; <$pane> };
        close $pane;
        last if $screen =~ $pattern;
        sleep 0.1;
    }
    return like($screen, $pattern, $name);
}

my $play = "$^X -Mblib bin/royalur --mode hotseat --first light --seed 01 --record $folder/game";
my $check = 'echo left with $? $(test "$(stty -g)" = "$before" && echo restored)';
system @tmux, qw(new-session -d -x 80 -y 24 bash --norc);
press('before=$(stty -g)', 'Enter');

press("$play; $check", 'Enter');
sees(qr/\AThe Royal Game of Ur.*arrows choose a piece/s, 'the first screen');
press(qw(Enter Enter Enter Enter));
sees(qr/(?:played.*){3}/s, 'Enter plays');
press(qw(Left Up 2));
sees(qr/^[1-4]: [a-h]/m, 'keys steer');
press('Escape');
sees(qr/Press q again/, 'Escape alone');
press('q');
sees(qr/left with 0 restored/, 'leaving restores the terminal');
like(slurp("$folder/game"), qr/^4[.] /m, 'and writes the record');

press("clear; $play; $check", 'Enter');
sees(qr/\A(?!.*left with 0).*arrows choose a piece/s, 'another game');
press('C-c');
sees(qr/left with 0 restored/, 'so does Ctrl-C');

sub cursor_shows {
    open my $answer, q{-|}, @tmux, 'display', '-p', '#{cursor_flag}' or BAIL_OUT("cannot run tmux: $!");
    my $flag = <$answer>;
    close $answer;
    return $flag + 0;
}

my $cards = "$^X -Mblib bin/schnapsen --variant schnapsen --seat p2 --seed keys";
press("clear; $cards; $check", 'Enter');
sees(qr/\A(?!.*left with).*you lead it.*arrows choose a card/s, 'the cards');
is(cursor_shows(), 0, 'hide the cursor');
press(qw(End Enter));
sees(qr/\AThey played .*take it/s, 'Enter plays one');
press('C-c');
sees(qr/left with 1 restored/, 'Ctrl-C leaves');
is(cursor_shows(), 1, 'and the cursor is back');

press("clear; $cards", 'Enter');
sees(qr/\A(?!.*left with).*arrows choose a card/s, 'another match');
press('C-z');
sees(qr/Stopped/, 'is suspended');
is(cursor_shows(), 1, 'with the cursor showing');
press("fg; $check", 'Enter');
sees(qr/^\S*perl .*schnapsen.*\n\s*\z/m, 'and resumed');
press('t');
sees(qr/^>$/m, 'typing takes over');
press('C-d');
sees(qr/left with 1 restored/, 'until the input ends');

done_testing;
