package Site::Ur;

# A game of Ur in which the visitor is light.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr;
use Game::RoyalUr::Notation qw(format_display format_move);

sub title     { return 'The Royal Game of Ur' }
sub opponents { return qw(beginner easy medium hard expert) }

sub bot {
    my (undef, $name) = @_;
    return Game::RoyalUr::Bot->for_visitor($name);
}

sub new {
    my ($class, $record) = @_;
    my $game = $record ? Game::RoyalUr->from_text($record) : Game::RoyalUr->new(seed => Game::RoyalUr->random_seed);
    return bless { game => $game, since => $game->ply, news => [] }, $class;
}

## no critic (RequireArgUnpacking)
sub game    { return $_[0]{game} }
sub seen    { return $_[0]->game->state }
sub picture { return $_[0]->game->to_svg }
sub choices { return map { [ format_move($_), format_display($_) ] } $_[0]->game->legal }
## use critic

# This and resign give an error, or undef.
sub play {
    my ($self, $move) = @_;
    return $self->game->play($move) ? undef : $self->game->error;
}

sub resign {
    my ($self) = @_;
    return $self->game->resign('light') ? undef : Game::RoyalUr::Error->of('game_over');
}

sub let_play {
    my ($self, $bot) = @_;
    my $game = $self->game;
    $game->play($bot->choose($game)) while ($game->side // q{}) eq 'dark';
    my @turns = grep { $_->{ply} >= $self->{since} } @{ $game->log };
    $self->{news} = [ map { "\u$_->{side} rolled $_->{roll}: " . ($_->{move} // 'no move') } @turns ];
    return;
}

sub story {
    my ($self) = @_;
    return $self->game->is_over ? $self->game->review(format => 'html_fragment') : '<p>You are Light.</p>';
}

1;
