package Game::Schnapsen::Terminal::Screen;

# The methods of Game::Schnapsen::Terminal that put a match into words. They are described there.

use 5.014;
use strict;
use warnings;

use Game::Schnapsen;
use Game::Schnapsen::Declare qw(marriages_in);
use Game::Schnapsen::Trick   qw(value_of winner_of);
use Game::Schnapsen::Variant qw(match_direction match_target);

our $VERSION = '0.04';

my %DID = (
    lead     => 'led',
    follow   => 'played',
    marriage => 'declared a marriage in',
    exchange => 'exchanged for the trump card',
    close    => 'closed the talon',
    claim    => 'claimed 66',
    draw     => 'drew',
);
my %WON = (
    claim        => 'the deal, claiming 66',
    closed_out   => 'the deal, having closed the talon',
    false_claim  => 'the deal: the claim was false',
    beat_closer  => 'the deal, beating the closer to it',
    failed_close => 'the deal: the close failed',
    last_trick   => 'the deal on the last trick',
);

sub _who {
    my ($self, $seat) = @_;
    return $seat eq $self->_seat ? 'You' : 'They';
}

# The seat's figure out of `{p1, p2}`, and then the other's.
sub _ours_and_theirs {
    my ($pair, $seat) = @_;
    return @{$pair}{ $seat, Game::Schnapsen::other($seat) };
}

sub score_line {
    my ($self)  = @_;
    my $variant = $self->_game->variant;
    my $scores  = sprintf 'you %d   them %d', _ours_and_theirs($self->_game->scores, $self->_seat);
    return "Game points left   $scores   (down to zero, $variant)" if match_direction($variant) < 0;
    return "Game points   $scores   (first to " . match_target($variant) . ", $variant)";
}

sub table_lines {
    my ($self, $seat) = @_;
    my $view  = $self->_game->view($seat // $self->_seat);
    my $trick = $view->{tricks}[-1];
    my @lines = (
        "Deal $view->{number}   trump " . $self->_suit_text($view->{trump}) . "   talon $view->{talon_left}",
        sprintf('Card points   you %d   them %d', _ours_and_theirs(@{$view}{qw(taken seat)})),
    );
    $lines[0] .= ' (closed)' if $view->{closed_by};
    push @lines, 'Turn-up: ' . $self->pretty($view->{turn_up}) if $view->{turn_up} && !$view->{closed_by};
    if ($view->{lead}) {
        push @lines, 'Led: ' . $self->pretty($view->{lead});
    }
    elsif ($trick) {
        my $taker = $trick->{winner} eq $view->{seat} ? 'you' : 'them';
        push @lines, sprintf 'Last trick: %s and %s to %s', (map { $self->pretty($_) } @{$trick}{qw(lead follow)}), $taker;
    }
    return \@lines;
}

sub hand_lines {
    my ($self, $seat, $marks) = @_;
    my $view      = $self->_game->view($seat // $self->_seat);
    my @cards     = sort { $a <=> $b } @{ $view->{hand} };
    my @marriages = map  {"$_->{suit} for $_->{value}"} @{ marriages_in(\@cards, $view->{trump}) };
    return [
        @{ $self->fan(\@cards, $marks // $self->marks) },
        join(q{ }, map { $self->pretty($_) . q{ } x 5 } @cards),
        @marriages ? 'Marriages: ' . join ', ', @marriages : (),
    ];
}

sub render {
    my ($self, $seat, $marks) = @_;
    $seat //= $self->_seat;
    return [ q{}, $self->score_line, q{}, @{ $self->table_lines($seat) }, q{}, @{ $self->hand_lines($seat, $marks) } ];
}

sub card_line {
    my ($self, $seat, $card) = @_;
    my ($deal, $name) = ($self->_game->deal, $self->pretty($card));
    my $led    = $deal->lead // return "$name: you lead it";
    my $points = value_of($led, $card);
    return "$name: loses the trick, $points points" if winner_of($led, $card, $deal->trump) != $card;
    return "$name: takes the trick, $points points, which puts you on " . ($deal->points_of($seat) + $points);
}

sub describe {
    my ($self, $move, $seat) = @_;
    my @object = $move->{card} ? $self->pretty($move->{card}) : $move->{suit} // ();
    return join q{ }, $self->_who($seat), $DID{ $move->{kind} } // $move->{kind}, @object;
}

sub deal_result_line {
    my ($self, $result) = @_;
    return 'The deal is drawn, with equal points. Nobody scores.' if !$result->{winner};
    my $points = $result->{game_points} == 1 ? '1 game point' : "$result->{game_points} game points";
    return $self->_who($result->{winner}) . " win $WON{ $result->{how} }, for $points.";
}

sub result_line {
    my ($self) = @_;
    my $result = ($self->game // return q{})->result // return q{};
    return $self->_who($result->{resigned}) . ' resigned the match.' if $result->{resigned};
    my ($who, $deals) = ($self->_who($result->{winner}), $result->{deals});
    my ($ours, $theirs) = _ours_and_theirs($result->{scores}, $self->_seat);
    return "$who win the match, $ours to $theirs, over $deals deals." if match_direction($self->game->variant) > 0;
    my $missing = $who eq 'You' ? "$theirs still to find against you" : "$ours still to find from you";
    return "$who win the match over $deals deals, with $missing.";
}

1;
