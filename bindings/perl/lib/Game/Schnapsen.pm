package Game::Schnapsen;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(known_options views);
use Game::Schnapsen::Deal;
use Game::Schnapsen::Error;
use Game::Schnapsen::Variant ();
use Game::Schnapsen::XS;

our $VERSION = '0.02';

for my $name (qw(variant dealer number scores turn winner)) {
    views($name => sub { $_[0]{core}->field($name) });
}

views(
    seed   => sub { $_[0]{core}->seed },
    over   => sub { defined $_[0]{core}->field('winner') ? 1 : 0 },
    result => sub { $_[0]{core}->field('match_result') },
    deal   => \&_deal,
    deals  => \&_deals,
);

sub build {
    my ($class, @pairs) = @_;
    my $option = known_options([qw(variant seed dealer)], @pairs);
    my $core   = Game::Schnapsen::XS->new(@{$option}{qw(variant seed)}, $option->{dealer} // 'p1');
    return ref $core ? bless({ core => $core }, ref $class || $class) : Game::Schnapsen::Error->new_code($core);
}

sub legal {
    my ($self, $seat) = @_;
    return $self->{core}->legal($seat);
}

sub apply {
    my ($self, $seat, $move) = @_;
    my $events = $self->{core}->attempt($seat, $move);
    return ref $events ? @{$events} : Game::Schnapsen::Error->new_code($events);
}

sub to_win {
    my ($self, $seat) = @_;
    return $self->{core}->field('to_win')->{ $seat // q{} };
}

sub variants { return Game::Schnapsen::Variant::variants() }

sub other {
    my @arguments = @_;
    return Game::Schnapsen::Deal::other(@arguments);
}

sub _deal {
    my ($self) = @_;
    my $number = $self->{core}->field('number');
    delete $self->{deal} if $self->{deal} && $self->{deal}{number} != $number;
    return $self->{deal} //= bless { match => $self->{core}, number => $number }, 'Game::Schnapsen::Deal';
}

sub _deals {
    my ($self) = @_;
    my @deals = grep { delete $_->{kind} eq 'deal_end' } @{ $self->{core}->events };
    $deals[$_]{number} = $_ + 1 for keys @deals;
    return \@deals;
}

1;

__END__

=head1 NAME

Game::Schnapsen - the card games Schnapsen and Sixty-Six

=head1 SYNOPSIS

    use Game::Schnapsen;
    use Game::Schnapsen::Bot;

    my $game = Game::Schnapsen->build(variant => 'schnapsen', seed => 'x' x 32);
    my %bot  = (p1 => Game::Schnapsen::Bot->new(level => 2), p2 => Game::Schnapsen::Bot->new(player => 'sampler:1'));

    while (my $seat = $game->turn) {
        for my $event ($game->apply($seat, $bot{$seat}->choose($game, $seat))) {
            printf "%s wins %d by %s\n", @{$event}{qw(winner game_points how)} if $event->{kind} eq 'deal_end';
        }
    }
    print $game->to_win($game->winner), " to go\n";    # 0 to go

=head1 DESCRIPTION

The seats C<p1> and C<p2> play L<deals|Game::Schnapsen::Deal> until one has seven game points. The seed and the moves fix
everything. As in version 0.01, nobody can claim after a deal's final trick.

Version 0.01's Deck, Trick, Declare, Scoring and Terminal modules are not provided. The program C<ur schnapsen> plays in a
terminal.

A move is a hash reference with a C<kind>, and a L<card|Game::Schnapsen::Card> is its id:

    kind      more keys
    lead      card         the first card of a trick
    follow    card         the second
    marriage  suit, value  show king and queen for 20, or 40 in trumps; apply ignores the value
    exchange               give the lowest trump for the turn-up
    close                  stop all drawing, and undertake to reach 66
    claim                  end the deal; with under 66 you lose it
    draw                   in Sixty-Six, have both seats draw

Each move is also an event, with its C<seat>. These may follow it:

    kind      more keys
    trick     winner
    exchange  seat, when a close in Sixty-Six exchanges for the other seat
    deal_end  those of a deal's result
    deal      number, dealer, trump, turn_up
    game_end  those of the match's result

Hashes and arrays that a method returns are copies, so changing them changes no match.

=head1 METHODS

=over

=item build(variant => NAME, seed => BYTES, dealer => SEAT)

A match of C<schnapsen> or C<sixtysix>, or an L<error|Game::Schnapsen::Error>. The seed is exactly 32 bytes. C<p1> deals
first by default.

=item turn, legal(SEAT)

Who moves (undef after the end), and an array reference of a seat's moves, which is empty out of turn.

=item apply(SEAT, MOVE)

Makes the move and returns the list of its events, or else one error and changes nothing. When a deal ends, the next is dealt.

=item variant, seed

As given.

=item deal, number, dealer

The deal in play or the final one, its number from 1, and who dealt it.

=item deals

An array reference of the finished deals' results, each with its C<number>.

=item scores, to_win(SEAT)

C<{p1, p2}>, counting down from 7 in Schnapsen and up from 0 in Sixty-Six; and the game points that a seat still needs.

=item over, winner, result

1 or 0, a seat, and C<{winner, loser, scores, deals}>. The last two are undef until the end.

=item variants, other(SEAT)

Functions: the list of variants, and a seat's opponent.

=back

=cut
