# The examples in the README and the manual's pages run, and print what their comments say.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use File::Temp;
use Test::More;
use UrTest;

my $cache = File::Temp->newdir;
local $ENV{UR_CACHE_DIR} = "$cache";

for my $page (grep {-f} '../../README.md', glob '../../docs/perl*.md') {
    for my $example (slurp($page) =~ /^```perl\n(.*?)^```/msg) {
        my ($status, $out, $err) = run_perl(q{}, '-Mstrict', '-w', '-e', $example);
        is("$status$err", '0', "an example in $page runs");
        like($out, qr/^\Q$_\E$/m, "and prints $_") for $example =~ /^(?:print|say) .*; +[#] (.+)$/mg;
    }
}

done_testing;
