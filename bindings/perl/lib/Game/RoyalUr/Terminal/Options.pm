package Game::RoyalUr::Terminal::Options;

# Checks the options of Game::RoyalUr::Terminal and fills in their defaults. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Scalar::Util qw(looks_like_number);
use Game::RoyalUr;
use Game::RoyalUr::Terminal::Keyboard;
use Game::RoyalUr::XS qw(from_header is_a shown);

our $VERSION = '0.02';

my $TOP     = from_header('CLASSIC_LEVELS');
my %DEFAULT = (mode => 'bot', side => 'light', level => $TOP, first => 'roll', route => 0, in => \*STDIN, out => \*STDOUT);
my @FLAGS   = qw(interactive colour unicode picking route);

# What each option must be, in words and as a test of $_.
my %RULE = (
    mode      => [ 'bot, hotseat or watch',          sub {/\A(?:bot|hotseat|watch)\z/} ],
    side      => [ 'light or dark',                  sub {/\A(?:light|dark)\z/} ],
    first     => [ 'light, dark or roll',            sub {/\A(?:light|dark|roll)\z/} ],
    level     => [ "a number from 1 to $TOP",        sub {/\A[1-$TOP]\z/} ],
    pace      => [ 'a number of seconds, 0 or more', sub { looks_like_number($_) && $_ >= 0 && $_ < 9**9**9 } ],
    game      => [ 'a Game::RoyalUr',                sub { is_a($_, 'Game::RoyalUr') } ],
    rules     => [ 'a rule set',                     sub { Game::RoyalUr::Variant->of($_) } ],
    player    => [ 'the name of a player',           sub { Game::RoyalUr::Bot->new(player => $_) } ],
    keysource => [ 'code',                           sub {ref} ],
    sleeper   => [ 'code',                           sub {ref} ],
);
my %MAY_BE_UNDEF = map { $_ => 1 } qw(player keysource sleeper);

sub names { return (qw(in out seed record), @FLAGS, sort keys %RULE) }

sub checked {
    my ($name, $value) = @_;
    return $value ? 1 : 0 if grep { $_ eq $name } @FLAGS;
    my ($words, $test) = @{ $RULE{$name} // return $value };
    for ($value) {
        return $value if defined $value ? $test->() : $MAY_BE_UNDEF{$name};
    }
    return Game::RoyalUr::XS::croak_as('Game::RoyalUr::Terminal', "$name is $words, not " . shown($value));
}

sub complete {
    my ($given) = @_;
    my %option = (%DEFAULT, map { $_ => checked($_, $given->{$_}) } grep { defined $given->{$_} } names());
    my $game   = $option{game};
    $option{rules}       //= $game ? $game->variant->name // $game->variant : 'finkel';
    $option{seed}        //= ($game ? $game->seed : undef) // Game::RoyalUr::XS::random_seed();
    $option{interactive} //= Game::RoyalUr::Terminal::Keyboard::is_tty($option{in});
    $option{colour}      //= $option{interactive} && !length $ENV{NO_COLOR} ? 1 : 0;
    $option{$_}          //= $option{interactive} for qw(unicode picking);
    $option{pace}        //= $option{interactive} && !$option{keysource} ? 1 : 0;
    $option{picking} &&= can_pick(\%option);
    _ignored('level',   'a player is named') if defined $given->{level} && defined $option{player};
    _ignored('picking', 'it needs a terminal and Term::ReadKey') if $given->{picking} && !$option{picking};
    return \%option;
}

sub _ignored {
    my ($name, $why) = @_;
    return Game::RoyalUr::XS::carp_as('Game::RoyalUr::Terminal', "$name is ignored, since $why");
}

sub can_pick {
    my ($option) = @_;
    return $option->{keysource} || Game::RoyalUr::Terminal::Keyboard::can_read($option->{in}) ? 1 : 0;
}

1;
