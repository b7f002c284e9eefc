package Game::RoyalUr::Terminal::Options;

# Checks the options of Game::RoyalUr::Terminal and fills in their defaults. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Scalar::Util qw(blessed looks_like_number);
use Game::RoyalUr;
use Game::RoyalUr::Terminal::Display qw(allows_colour is_tty);
use Game::RoyalUr::Terminal::History;
use Game::RoyalUr::Terminal::Keyboard;
use Game::RoyalUr::XS qw(from_header is_a shown);

our $VERSION = '0.03';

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
    history   => [ 'an object that can redo',        sub { blessed $_ && $_->can('redo') } ],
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
    $option{interactive} //= is_tty($option{in});
    $option{colour}      //= $option{interactive} && allows_colour();
    $option{history}     //= Game::RoyalUr::Terminal::History->new;
    $option{$_}          //= $option{interactive} for qw(unicode picking);
    $option{pace}        //= $option{interactive} && !$option{keysource} ? 1 : 0;
    $option{picking} &&= Game::RoyalUr::Terminal::Keyboard::is_available(@option{qw(keysource in)});
    _ignored('level',   'a player is named') if defined $given->{level} && defined $option{player};
    _ignored('picking', 'it needs a terminal and Term::ReadKey') if $given->{picking} && !$option{picking};
    return \%option;
}

sub _ignored {
    my ($name, $why) = @_;
    return Game::RoyalUr::XS::carp_as('Game::RoyalUr::Terminal', "$name is ignored, since $why");
}

sub for_launcher {
    return [
        { name => 'mode',  type => 'enum', help => 'who plays',                choices => [qw(bot hotseat watch)] },
        { name => 'rules', type => 'enum', help => 'the rule set',             choices => [ Game::RoyalUr::Variant->names ] },
        { name => 'level', type => 'int',  help => q{the program's strength},  min     => 1, max => $TOP },
        { name => 'side',  type => 'enum', help => 'your side',                choices => [qw(light dark)] },
        { name => 'first', type => 'enum', help => 'who moves first',          choices => [qw(light dark roll)] },
        { name => 'seed',  type => 'str',  help => 'hex that fixes the dice' },
    ];
}

1;
