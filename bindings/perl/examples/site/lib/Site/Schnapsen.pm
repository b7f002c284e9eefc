package Site::Schnapsen;

# A match of Schnapsen in which the visitor is p1.

use 5.014;
use strict;
use warnings;

use Game::Schnapsen;
use Game::Schnapsen::Bot;
use Game::Schnapsen::Card qw(id_of long_name_of name_of);
use Site::HTML            qw(list);

sub title     { return 'Schnapsen' }
sub opponents { return qw(level:1 level:2 sampler:1 sampler:3) }

sub bot {
    my (undef, $name) = @_;
    return Game::Schnapsen::Bot->for_visitor($name, seed => Game::Schnapsen->random_seed);
}

sub new {
    my ($class, $record) = @_;
    my $game
        = $record
        ? Game::Schnapsen->from_record($record)
        : Game::Schnapsen->build(variant => 'schnapsen', seed => Game::Schnapsen->random_seed, dealer => 'p2', final_claim => 1);
    die 'cannot restore a match: ' . $game->message . "\n" if error_among($game);
    return bless { game => $game, news => [] }, $class;
}

## no critic (RequireArgUnpacking)
sub game    { return $_[0]{game} }
sub seen    { return $_[0]->game->view('p1') }
sub picture { return $_[0]->game->to_html('p1') }
sub choices { return map { choice_of($_) } sort { ($a->{card} // 0) <=> ($b->{card} // 0) } @{ $_[0]->game->legal('p1') } }
## use critic

# The move as a form sends it, and as its button shows it.
sub choice_of {
    my ($move) = @_;
    return [ "$move->{kind} " . name_of($move->{card}), long_name_of($move->{card}) ] if $move->{card};
    return [ (join q{ }, $move->{kind}, $move->{suit} // ()) x 2 ];
}

# This and resign give an error, or undef.
sub play {
    my ($self, $move)   = @_;
    my ($kind, $object) = split q{ }, $move // q{};
    return $self->apply(p1 => { kind => $kind, card => id_of($object), suit => $object });
}

# When a deal ends the next is dealt, so only the events tell how its last trick went.
sub apply {
    my ($self, $seat, $move) = @_;
    my @events = $self->game->apply($seat, $move);
    return $events[0] if error_among(@events);
    for my $event (@events) {
        push @{ $self->{news} }, "$event->{seat}: " . choice_of($event)->[1] if $event->{seat};
        push @{ $self->{news} }, "$event->{winner} takes the trick" if $event->{kind} eq 'trick';
    }
    return undef;
}

sub resign {
    my ($self) = @_;
    return error_among($self->game->resign('p1'));
}

sub error_among {
    my ($first) = @_;
    return ref $first eq 'Game::Schnapsen::Error' ? $first : undef;
}

sub let_play {
    my ($self, $bot) = @_;
    my $game = $self->game;
    $self->apply(p2 => $bot->choose($game, 'p2')) while ($game->turn // q{}) eq 'p2';
    return;
}

# How the match and its deals ended, newest first.
sub story {
    my ($self) = @_;
    my @deals = map { "Deal $_->{number}: $_->{winner} won $_->{game_points} (" . $_->{how} =~ tr/_/ /r . ')' } @{ $self->game->deals };
    return list((map {"$_ won the match."} $self->game->winner // ()), reverse @deals);
}

1;
