package Game::Schnapsen::Terminal::Program;

# The program schnapsen. Not for use outside the distribution.

use 5.014;
use strict;
use warnings;

use Digest::SHA                      qw(sha256);
use Game::RoyalUr::Terminal::Display qw(put);
use Game::RoyalUr::Terminal::Flags   qw(read_flags refuse);
use Game::Schnapsen::Bot;
use Game::Schnapsen::Variant qw(is_variant);

our $VERSION = '0.04';

my $USAGE = <<'TEXT';
usage: schnapsen --variant schnapsen|sixtysix [options]

Play Schnapsen or Sixty-Six.

  --variant NAME  schnapsen (20 cards) or sixtysix (24)
  --mode HOW      bot (you against the program), hotseat or watch
  --level N       the program's strength: 1, or 2 (the default)
  --seat SEAT     yours: p1 (the default), which deals first, or p2
  --seed TEXT     fixes the cards
  --ascii         letters for the suits, and plain frames
  --no-colour     no colour; also --colour, --color, --no-color
  --no-pick       type moves in place of picking them; also --pick
  --help          print this

Example: schnapsen --variant schnapsen --level 1
TEXT

sub for_launcher {
    return [
        { name => 'mode',  type => 'enum', help => 'who plays',               choices => [qw(bot hotseat watch)] },
        { name => 'level', type => 'int',  help => q{the program's strength}, min     => 1, max => Game::Schnapsen::Bot->levels },
        { name => 'seat',  type => 'enum', help => 'your seat',               choices => [qw(p1 p2)] },
        { name => 'seed',  type => 'str',  help => 'any text, which fixes the cards' },
    ];
}

sub run {
    my ($class, @words) = @_;
    my ($given, $complaints, $strays) = read_flags(\@words, qw(variant=s mode=s level=i seat=s seed=s ascii pick! colour|color! help|h));
    my %flag = (mode => 'bot', level => 2, seat => 'p1', %{$given});
    my ($fault) = (@{$complaints}, (map {"not an option: $_"} @{$strays}), $flag{help} ? () : faults(%flag));
    return refuse("schnapsen: $fault\n", $USAGE) if defined $fault;
    if ($flag{help}) {
        put(\*STDOUT, $USAGE);
        return 0;
    }
    my $terminal = $class->new((map { $_ => $flag{$_} } qw(variant mode level seat ascii colour)), picking => $flag{pick});
    put(\*STDERR, "schnapsen: --level is ignored, since two people play.\n") if $given->{level} && $flag{mode} eq 'hotseat';
    put(\*STDERR, "schnapsen: --pick is ignored, since it needs a terminal and Term::ReadKey.\n") if $flag{pick} && !$terminal->keys_available;
    my $winner = $terminal->play(seed => scalar seed_of($flag{seed}))->winner;
    return $winner && ($flag{mode} ne 'bot' || $winner eq $flag{seat}) ? 0 : 1;
}

sub faults {
    my %flag = @_;
    my $top  = Game::Schnapsen::Bot->levels;
    return (
        is_variant($flag{variant})                 ? () : '--variant must be schnapsen or sixtysix',
        $flag{mode} =~ /\A(?:bot|hotseat|watch)\z/ ? () : 'mode must be bot, hotseat or watch',
        $flag{seat} =~ /\Ap[12]\z/                 ? () : 'seat must be p1 or p2',
        $flag{level} >= 1 && $flag{level} <= $top  ? () : "level must be 1 to $top",
    );
}

# A launcher may pass characters, where a shell passes their UTF-8.
sub seed_of {
    my ($text) = @_;
    return if !defined $text;
    utf8::encode($text) if utf8::is_utf8($text);
    return sha256($text);
}

1;
