package Game::Schnapsen::Deal;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS     qw(known_options views);
use Game::Schnapsen::Card qw(id_of);
use Game::Schnapsen::Declare qw(marriages_in);
use Game::Schnapsen::Error;
use Game::Schnapsen::Hand;
use Game::Schnapsen::XS;

our $VERSION = '0.04';

for my $name (
    qw(variant number dealer trump turn_up talon_left draw_left phase closed_by close_state pending_draw melds),
    qw(tricks taken turn leader lead result)
    )
{
    views($name => sub { core($_[0])->field($name) });
}

views(
    seed       => sub { core($_[0])->seed },
    talon      => sub { core($_[0])->talon },
    hands      => sub { +{ p1 => $_[0]->hand_of('p1'), p2 => $_[0]->hand_of('p2') } },
    closed     => sub { defined $_[0]->closed_by ? 1 : 0 },
    drawn      => sub { 1 - $_[0]->pending_draw },
    over       => sub { defined $_[0]->turn ? 0 : 1 },
    last_trick => sub { $_[0]->tricks->[-1] },
    cards_out  => sub { (grep { $_->count } values %{ $_[0]->hands }) ? 0 : 1 },
    history    => sub { ($_[0]{lone} // $_[0]{match}->lone_deal($_[0]{number}))->events },
    must_lead  => sub { my $suit = core($_[0])->field('marriage_suit'); $suit && [ id_of("K$suit"), id_of("Q$suit") ] },
);

sub build {
    my ($class, @pairs) = @_;
    my %option = (number => 1, %{ known_options([qw(variant seed number dealer final_claim)], @pairs) });
    my $core   = Game::Schnapsen::XS->deal(@option{qw(variant seed)}, $option{dealer} // 'p1', @option{qw(number final_claim)});
    return Game::Schnapsen::XS::is_error($core) ? $core : bless { lone => $core }, ref $class || $class;
}

# Not for use outside the distribution. A match's deal reads the match until it has a result, and then takes a copy.
sub core {
    my ($self) = @_;
    return $self->{lone} if $self->{lone};
    my $match = $self->{match};
    return $match if $match->field('number') == $self->{number} && ($match->field('turn') || $match->field('resigned'));
    return $self->{lone} = $match->lone_deal($self->{number});
}

sub legal {
    my ($self, $seat) = @_;
    return core($self)->legal($seat);
}

sub apply {
    my ($self, $seat, $move) = @_;
    my $events = core($self)->attempt($seat, $move);
    return $events if Game::Schnapsen::XS::is_error($events);
    return grep { $_->{kind} ne 'deal' && $_->{kind} ne 'game_end' } @{$events};
}

sub hand_of {
    my ($self, $seat) = @_;
    return undef if !defined $self->points_of($seat);
    return bless { deal => $self, seat => $seat }, 'Game::Schnapsen::Hand';
}

sub points_of {
    my ($self, $seat) = @_;
    return $self->taken->{ $seat // q{} };
}

sub tricks_won {
    my ($self, @seat) = @_;
    my $won = core($self)->field('tricks_won');
    return @seat ? $won->{ $seat[0] // q{} } : $won;
}

sub can_exchange {
    my ($self, $seat) = @_;
    return core($self)->exchange_card($seat // $self->turn);
}

sub can_close {
    my ($self, $seat) = @_;
    return scalar _offered($self, $seat, 'close');
}

sub can_claim {
    my ($self, $seat) = @_;
    return scalar _offered($self, $seat, 'claim');
}

sub can_marry {
    my ($self, $seat) = @_;
    $seat //= $self->turn;
    return _offered($self, $seat, 'marriage') ? marriages_in(core($self)->cards($seat), $self->trump) : [];
}

sub _offered {
    my ($self, $seat, $kind) = @_;
    return grep { $_->{kind} eq $kind } @{ $self->legal($seat // $self->turn) };
}

sub other {
    my @arguments = @_;
    return ($arguments[-1] // q{}) eq 'p1' ? 'p2' : 'p1';
}

1;

__END__

=head1 NAME

Game::Schnapsen::Deal - one deal, from the shuffle to its result

=head1 SYNOPSIS

    use Game::Schnapsen::Deal;

    my $deal = Game::Schnapsen::Deal->build(variant => 'schnapsen', seed => "\0" x 32, number => 1, dealer => 'p2');
    print "@{ $deal->hand_of('p1')->cards }\n";    # 23 1 7 13 11
    $deal->apply(p1 => { kind => 'lead',   card => 23 });
    $deal->apply(p2 => { kind => 'follow', card => 22 });
    print $deal->points_of('p2'), " points\n";     # 5 points

=head1 DESCRIPTION

A deal knows every card, so show a player only what that seat may see. One that came from a L<match|Game::Schnapsen> follows
the match's moves, and keeps its final state when the match goes on. Only C<apply> changes a deal.

=head1 METHODS

=over

=item build(variant => NAME, seed => BYTES, number => N, dealer => SEAT, final_claim => BOOL)

The deal that a match on this seed has as its Nth, or an L<error|Game::Schnapsen::Error>. The defaults are 1, C<p1>
and no final claim.

=item variant, seed, number, dealer

As given.

=item turn, legal(SEAT), apply(SEAT, MOVE), other(SEAT)

As for a match. The last event is C<deal_end>.

=item hand_of(SEAT), hands

A seat's L<hand|Game::Schnapsen::Hand>, and both as C<{p1, p2}>.

=item trump, turn_up, talon

The trump suit, the face-up card until it is drawn, and an array reference of the face-down cards, the next first.

=item talon_left, draw_left, phase

The cards in the talon with the turn-up; the same, but 0 once it is closed; and 1 while cards can be drawn, else 2.

=item closed, closed_by, close_state

1 or 0, who closed, and how things stood then: C<< {by, p1 => {tricks, points}, p2 => {tricks, points}} >>.

=item pending_draw, drawn

1 while a trick's winner in Sixty-Six has yet to draw or close; and the opposite.

=item leader, lead, must_lead

Who leads this trick, the card that waits for an answer, and after a marriage C<[KING, QUEEN]>.

=item can_claim(SEAT), can_close(SEAT), can_exchange(SEAT), can_marry(SEAT)

1 or 0 for the first two; the card to give, or undef; and an array reference of C<{suit, value, king, queen}>.

=item tricks, last_trick, melds, history

An array reference of C<{leader, lead, follow, winner}>, and the latest of them. Then array references of the marriages
as C<{seat, suit, value, counted}>, and of the deal's events.

=item taken, points_of(SEAT), tricks_won(SEAT)

The counted points as C<{p1, p2}>, one seat's, and its number of tricks (without a seat, C<{p1, p2}>).

=item cards_out

1 once both hands are empty, else 0.

=item over, result

1 or 0, and after the end C<{how, winner, loser, game_points, drawn, points, tricks, closed_by, last_trick}>. C<how> is
C<claim>, C<closed_out>, C<beat_closer>, C<false_claim>, C<failed_close>, C<last_trick> or C<drawn>. The deal in which a
match is resigned is over, and has no result.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
