use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use File::Temp;
use UrTest;

my $folder = File::Temp->newdir;
sub royalur { my @flags = @_; return run_perl(q{}, 'bin/royalur', @flags) }

sub refused {
    my ($pattern, @flags) = @_;
    my ($status, $out, $err) = royalur(@flags);
    return like("$status$out $err", qr/\A2 $pattern/, "refuses @flags");
}

like(join(q{|}, royalur('--version')), qr/\A0[|]royalur [0-9][.][0-9]{2}\n[|]\z/, 'version');
my ($status, $usage) = royalur('--help');
like($usage, qr/--\Q$_\E\b/, "help names --$_")
    for 'mode HOW', qw(rules level player side first pace record seed route ascii no-unicode no-colour no-pick replay version);
unlike("$status$usage", qr/\A[^0]|rolled/, 'and plays nothing');

refused(qr/\Q$usage/,                                  '--junk');
refused(qr/royalur: I do not know 'junk'[.]\n\Q$usage/, 'junk');
refused(qr/royalur: (?!.*(?:Game::| line ))[^\n]+[.]\n\z/, split / /)
    for '--mode x', '--level 9', '--rules x', '--seed abc', '--pace -1', '--player x', "--replay $folder/no", "--record $folder/no/x";

refused(qr/royalur: cannot write '\Q$folder\E'[.]\n\z/, '--record', "$folder");
refused(qr/royalur: mode is .*, not 'a at b line 3'[.]\n\z/, '--mode', 'a at b line 3');

my $file = "$folder/game";
like(join(q{|}, royalur(qw(--mode watch --level 1 --rules masters --seed 00FF --record), $file)), qr/\A0.* won, all 7/s, 'a game');
like(slurp($file), qr/\A\[rules masters\]\n.*^\[seed 00ff\]$/ms, 'is recorded');
like((royalur('--replay', $file))[1], qr/masters, you are light.* won, all 7/s, 'and replayed');

my $bad = qr/royalur: '\Q$file\E' is not a game I can replay: /;
refused(qr/$bad.+ [(]line 1[)][.]\n\z/, '--replay', spew($file, "junk\n"));
refused(qr/${bad}you have no piece there [(]turn 1[)][.]\n\z/,
    '--replay', spew($file, "[rules finkel]\n[first light]\n1. l 1: a1-a2\n"));

done_testing;
