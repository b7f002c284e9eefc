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

subtest 'a launcher' => sub {
    my $launch = <<'PERL';
use Game::RoyalUr::Terminal;
use Game::Schnapsen::Terminal;
@ARGV = '--junk';
my @statuses;
delete @SIG{qw(INT TERM HUP CONT TSTP)};    # a background job inherits some as ignored
for ([ 'Game::RoyalUr::Terminal' ], [ 'Game::Schnapsen::Terminal', qw(--variant sixtysix) ]) {
    my ($class, @first) = @{$_};
    my @pairs = map { ("--$_->{name}", $_->{choices} ? $_->{choices}[-1] : $_->{min} // 'abcd') } @{ $class->options };
    push @statuses, map { $class->run(@first, @{$_}) } [ @pairs, qw(--ascii --no-pick) ], \@pairs, ['--help'], ['--junk'];
}
print "\n@statuses @ARGV ", scalar grep { $_ } @SIG{qw(INT TERM HUP CONT TSTP __WARN__)};
PERL
    my (undef, $out) = run_perl(q{}, '-w', '-e', $launch);
    like($out, qr/\n0 0 0 2 0 0 0 2 --junk 0\z/, 'runs both games again and again, and is left as it was');
    unlike($out, qr/\xc3\xa2/, 'with nothing encoded twice');
};

subtest 'a signal' => sub {
    needs_unix();
    my $interrupted = <<'PERL';
use Game::RoyalUr::Terminal;
sub Signalling::TIEHANDLE { bless [], 'Signalling' }
sub Signalling::READLINE { kill $ARGV[0], $$; sleep 5 }
tie *STDIN, 'Signalling';
$SIG{ $ARGV[0] } = 'IGNORE';
Game::RoyalUr::Terminal->run('--record', $ARGV[1]);
PERL
    my %number = (HUP => 1, INT => 2, TERM => 15);
    for my $name (sort keys %number) {
        is((run_perl(q{}, '-e', $interrupted, $name, "$folder/$name"))[0], "signal $number{$name}", "$name is raised again");
        ok(-s "$folder/$name", 'once the game is saved');
    }
};

subtest 'schnapsen' => sub {
    my $schnapsen = sub { run_perl($_[0], 'bin/schnapsen', split q{ }, $_[1]) };
    my ($help_status, $help) = $schnapsen->(q{}, '--help');
    like("$help_status $help", qr/\A0 .*--variant schnapsen/s, 'help');
    my %refusal = (
        '--junk x'                                  => 'unknown option: junk',
        "x\e --mode y"                              => 'not an option: x?',
        '--mode y'                                  => '--variant must be schnapsen or sixtysix',
        '--variant sixtysix --mode y --seat p3'     => 'mode must be bot, hotseat or watch',
        '--variant sixtysix --seat p3 --level 3'    => 'seat must be p1 or p2',
        '--variant sixtysix --level 0'              => 'level must be 1 to 2',
    );
    is(join(q{|}, $schnapsen->(q{}, $_)), "2||schnapsen: $refusal{$_}\n$help", $refusal{$_}) for sort keys %refusal;
    my @watched = map { join q{|}, $schnapsen->(q{}, '--variant schnapsen --mode watch --seed t --ascii --nocolour') } 1, 2;
    like($watched[0], qr/\A0[|].*win the match[^\n]*\n[|]\z/s, 'a whole match');
    is($watched[1], $watched[0], 'which its seed fixes');
    is(($schnapsen->(q{}, '--variant schnapsen'))[0], 1, 'one that is left');
    my $false_claims = join q{}, map {"$_\n"} (qw(out d), map { ("A$_", "T$_", "K$_", "Q$_", "J$_") } qw(S H D C)) x 200;
    like(join(q{|}, $schnapsen->($false_claims, '--variant schnapsen --seed t')), qr/\A1[|].*They win the match/s, 'one that is lost');
};

done_testing;
