# Game::Schnapsen against the recorded behaviour of version 0.01.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Game::Schnapsen;
use Game::Schnapsen::Bot;
use JSON::PP;
use Test::More;
use UrTest;

my $FOLDER = '../../../shared/reference/schnapsen-0.01';
plan skip_all => 'no ../shared/reference folder' if !-d $FOLDER;

my $json = JSON::PP->new->canonical;
my @bots = map { Game::Schnapsen::Bot->new(level => $_) } 1, 2;

sub rows {
    my ($name) = @_;
    return map { $json->decode($_) } split /\n/, slurp("$FOLDER/$name");
}

sub game_of {
    my ($row) = @_;
    return Game::Schnapsen->build((map { $_ => $row->{$_} } grep { exists $row->{$_} } qw(variant dealer)), seed => pack 'H*', $row->{seed});
}

sub brief {
    my ($move) = @_;
    return substr($move->{kind}, 0, 1) . $move->{card} if $move->{card};
    return $move->{suit} ? "m$move->{suit}$move->{value}" : $move->{kind};
}

for my $row (rows('matches.jsonl')) {
    my ($game, @found, @expected) = game_of($row);
    for my $recorded (@{ $row->{deals} }) {
        my $deal  = $game->deal;
        my @hands = map { @{ $deal->hand_of($_)->cards } } $deal->turn, $deal->dealer;
        push @found,    $game->number, $game->dealer, [ @hands, @{ $deal->talon }, $deal->turn_up ];
        push @expected, @{$recorded}{qw(number dealer order)};
        for my $step (@{ $recorded->{steps} }) {
            my ($seat, $legal, $played, @choices) = @{$step};
            my $moves = $game->legal($seat);
            push @found,    join q{ }, $game->turn, map { brief($_) } @{$moves}, map { $_->choose($game, $seat) } @bots;
            push @expected, join q{ }, $seat, $legal, (split q{ }, $legal)[@choices];
            $game->apply($seat, $moves->[$played]);
        }
        push @found,    $game->deals->[-1], $game->scores;
        push @expected, { %{ $recorded->{result} }, number => $recorded->{number} }, $recorded->{scores};
        push @found,    { %{ $deal->result }, number => $deal->number };
        push @expected, $expected[-2];
    }
    is_deeply([ @found, $game->result ], [ @expected, $row->{result} ], "the match on $row->{seed}");
}

for my $row (rows('calls.jsonl')) {
    my $game = game_of($row);
    my @found;
    for my $call (@{ $row->{calls} }) {
        my @answer = $game->apply(@{$call}{qw(seat move)});
        push @found, ref $answer[0] eq 'HASH' ? \@answer : $answer[0]->code;
    }
    is($json->encode(\@found), $json->encode([ map { $_->{error} // $_->{events} } @{ $row->{calls} } ]), "the calls on $row->{seed}");
}

done_testing;
