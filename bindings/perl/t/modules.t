use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use File::Find qw(find);
use UrTest;

my @UR    = ('Game::RoyalUr', map {"Game::RoyalUr::$_"} qw(Bot Dice Engine Error Move Notation Result Rules Terminal Variant));
my @CARDS = ('Game::Schnapsen', map {"Game::Schnapsen::$_"} qw(Bot Card Deal Deck Declare Error Hand Scoring Search Terminal Trick Variant));
my @PUBLIC = (@UR, @CARDS);

my @files;
find({ no_chdir => 1, wanted => sub { push @files, $_ if /[.]pm\z/ } }, 'lib');

sub loaded_by {
    my ($module) = @_;
    my ($status, $out, $err) = run_perl(q{}, "-M$module", '-e', 'print "$_\n" for keys %INC');
    is("$status$err", '0', "$module loads alone");
    return { map { $_ => 1 } split /\n/, $out };
}

my %loaded = map { $_ => loaded_by($_) } @PUBLIC;
ok(!$loaded{'Game::RoyalUr::Notation'}{"Game/RoyalUr$_.pm"}, "Notation does not load Game/RoyalUr$_")
    for q{}, qw(/Engine /Move /Rules);
ok(!$loaded{'Game::RoyalUr'}{'Game/RoyalUr/Terminal.pm'}, 'the game does not load Terminal');

require_ok($_) for @PUBLIC;
like(Game::RoyalUr->VERSION, qr/\A[0-9]+[.][0-9]{2}\z/, 'the version has two parts');
is($_->VERSION, Game::RoyalUr->VERSION,   "$_ shares it")              for @UR;
is($_->VERSION, Game::Schnapsen->VERSION, "$_ shares that of the cards") for @CARDS;
like(slurp('Changes'), qr/^\Q${\ Game::RoyalUr->VERSION }\E /m, 'Changes has the version');

# A synopsis must run, and print whatever the comment after each of its prints says.
my %printed;
for my $file (sort(@files), glob 'bin/*') {
    my $source = slurp($file);
    my ($synopsis) = $source =~ /^=head1 SYNOPSIS\n(.*?)^=/ms or next;
    my ($status, $out, $err) = run_perl(q{}, '-Mstrict', '-w', '-e', $synopsis);
    is("$status$err", '0', 'its synopsis runs');
    like($out, qr/^\Q$_\E$/m, "and prints $_") for $synopsis =~ /^ +print .*; +[#] (.+)$/mg;
    $printed{$file} = $out;
}
like($printed{'lib/Game/RoyalUr.pm'}, qr/\A (?:\w+[ ]rolled[ ][1-4]\n)+ \w+[ ]wins[ ]by[ ]home\n \[rules[ ]/x, 'a whole game');

for my $module (@PUBLIC) {
    my $file = 'lib/' . ($module =~ s{::}{/}gr) . '.pm';
    ok(length $printed{$file}, "$module has a synopsis");
}

my ($status, $out, $err) = run_perl(q{}, '-e', <<'PERL');
BEGIN { *{"CORE::GLOBAL::$_"} = sub { die "forbidden" } for qw(rand srand time) }
use Game::RoyalUr;
sub Closed::TIEHASH { bless [] , 'Closed' }
@INC = ();
tie %ENV, 'Closed';
my ($game, $bot) = (Game::RoyalUr->new(seed => 's'), Game::RoyalUr::Bot->new(level => 2));
$game->play('junk'), $game->play($bot->choose($game)) until $game->is_over;
exit !(Game::RoyalUr->replay($game->to_record))[0]->result->winner;
PERL
is("$status$out$err", '0', 'playing needs no file, environment, clock or chance, and says nothing');

done_testing;
