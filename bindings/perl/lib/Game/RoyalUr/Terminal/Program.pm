package Game::RoyalUr::Terminal::Program;

# The program royalur. Not for use outside the distribution.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr;
use Game::RoyalUr::Terminal;
use Game::RoyalUr::Terminal::Display qw(printable put);
use Game::RoyalUr::Terminal::Flags   qw(read_flags refuse);

our $VERSION = '0.03';

my $USAGE = <<'TEXT';
usage: royalur [options]

Play the Royal Game of Ur.

  --mode HOW      bot (you against the program), hotseat or watch
  --rules NAME    finkel (the default), masters, blitz, or such as pieces=3
  --level N       the program's strength, from 1 to 4 (the default)
  --player NAME   in place of a level: beginner, easy, medium, hard, expert,
                  perfect, network or expectimax:8
  --side SIDE     yours: light (the default) or dark
  --first WHO     light, dark, or roll to throw for it (the default)
  --seed HEX      fixes the dice; whole bytes, such as 5f1c9a
  --pace SECONDS  how long each of the program's turns is shown
  --route         number the steps of the route
  --record FILE   write the game to this file on leaving
  --replay FILE   continue a saved game, with its rules and dice
  --ascii         plain characters; also --no-unicode, --unicode
  --no-colour     no colour; also --colour, --color, --no-color
  --no-pick       type moves in place of picking them; also --pick
  --version       print the version
  --help          print this

Example: royalur --rules masters --side dark --level 2
TEXT

# As a program of its own, where Ctrl-C is one more way to leave.
sub main {
    my @words = @_;
    my ($status, $signal) = play(@words);
    kill $signal, $$ if $signal && $signal ne 'INT';
    return $status;
}

# Inside another program, which a signal is meant for too.
sub run {
    my @words = @_;
    my ($status, $signal) = play(@words);
    if ($signal) {
        local $SIG{$signal} = 'DEFAULT';
        kill $signal, $$;
    }
    return $status;
}

# The exit status, and the signal that ended the game, if one did.
sub play {
    my @words = @_;
    my ($flag, $complaints, $strays) = read_flags(
        \@words,
        (map {"$_=s"} qw(mode rules level player side first seed pace record replay)),
        qw(route ascii unicode! colour|color! pick! version help|h),
    );
    return refuse($USAGE, "\n", map {"royalur: $_\n"} @{$complaints}) if @{$complaints};
    return refuse("royalur: I do not know '$strays->[0]'.\n", $USAGE) if @{$strays};
    if ($flag->{help} || $flag->{version}) {
        put(\*STDOUT, $flag->{help} ? $USAGE : 'royalur ' . Game::RoyalUr->VERSION . "\n");
        return 0;
    }
    local $SIG{__WARN__} = sub { put(\*STDERR, sentence($_[0])) };
    local $@ = q{};
    my $signal;
    eval { $signal = Game::RoyalUr::Terminal->new(terminal_options(%{$flag}))->_play_until_signal; 1 }
        or return refuse(sentence($@));
    return (0, $signal);
}

# A croak or a warning as one line, without the module and the place.
sub sentence {
    my ($message) = @_;
    my $one_line  = join q{ }, split /\n/, Game::RoyalUr::XS::reason_of($message);
    return 'royalur: ' . printable($one_line =~ s/[.]\z//r) . ".\n";
}

sub terminal_options {
    my %flag   = @_;
    my %option = map { $_ => $flag{$_} } qw(mode rules level player side first pace record route colour);
    $option{unicode} = $flag{ascii} ? 0 : $flag{unicode};
    $option{picking} = $flag{pick};
    warn "--unicode is ignored, since --ascii is given\n" if $flag{ascii} && $flag{unicode};
    for my $name (grep { defined $flag{$_} && ($flag{mode} // q{}) eq 'hotseat' } qw(level player side)) {
        warn "--$name is ignored, since two people play\n";
    }
    if (defined $flag{seed}) {
        die "a seed is whole bytes in hex, such as 5f1c9a, not '$flag{seed}'\n"
            if $flag{seed} !~ /\A[[:xdigit:]]+\z/a || length($flag{seed}) % 2;
        $option{seed} = pack 'H*', $flag{seed};
    }

    # Better to hear of it now than after the game.
    die "cannot write '$flag{record}'\n" if defined $flag{record} && !Game::RoyalUr::XS::can_write($flag{record});
    return %option                       if !defined $flag{replay};
    my $game = saved_game($flag{replay});
    warn "--rules is ignored, since the saved game has others\n" if defined $flag{rules} && !$game->variant->equals($flag{rules});
    warn "--first is ignored, since the saved game has begun\n" if defined $flag{first};
    warn "--seed is ignored, since the saved game has another\n"
        if defined $option{seed} && defined $game->seed && $option{seed} ne $game->seed;
    return (%option, game => $game, rules => undef, seed => $game->seed // $option{seed});
}

sub saved_game {
    my ($file) = @_;
    my ($game, $error) = Game::RoyalUr->load($file);
    return $game if $game;
    my $detail = $error->detail;
    die "cannot read '$file': " . (local $! = $detail->{errno}) . "\n" if $detail->{errno};
    my $where
        = defined $detail->{ply}  ? 'turn ' . ($detail->{ply} + 1)
        : defined $detail->{line} ? "line $detail->{line}"
        :                           die "$detail->{reason}\n";
    die "'$file' is not a game I can replay: " . $error->message . " ($where)\n";
}

1;
