package Game::Schnapsen;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(complain known_options shown views);
use Game::Schnapsen::Deal;
use Game::Schnapsen::Error;
use Game::Schnapsen::Variant ();
use Game::Schnapsen::XS;

our $VERSION = '0.04';

# The library's fields that both seats may know, under the names that a match or a deal gives them.
my @PUBLIC = (
    qw(variant final_claim number ply scores to_win turn winner dealer leader lead trump turn_up talon_left draw_left phase),
    qw(pending_draw closed_by close_state taken tricks_won tricks melds),
);

for my $name (qw(variant final_claim dealer number scores turn winner)) {
    views($name => sub { $_[0]{core}->field($name) });
}

views(
    seed   => sub { $_[0]{core}->seed },
    over   => sub { defined $_[0]{core}->field('winner') ? 1 : 0 },
    result => sub { $_[0]{core}->field('match_result') },
    deal   => \&_deal,
    deals  => \&_deals,
    state  => \&_state,
);

sub build {
    my ($class, @pairs) = @_;
    my $option = known_options([qw(variant seed dealer final_claim scores)], @pairs);
    my @scores = defined $option->{scores} ? _pair_of($option->{scores}) : ();
    my @setup  = (@{$option}{qw(variant seed)}, $option->{dealer} // 'p1', $option->{final_claim}, @scores);
    return _match_of($class, Game::Schnapsen::XS->match(@setup));
}

sub _pair_of {
    my ($scores) = @_;
    my @pair = ref $scores eq 'HASH' && keys %{$scores} == 2 ? @{$scores}{qw(p1 p2)} : ();
    return @pair if 2 == grep { defined && /\A-?[0-9]{1,9}\z/ } @pair;
    return complain('scores are a hash reference with a whole number for each of p1 and p2');
}

sub from_record {
    my ($class, $text) = @_;
    return _match_of($class, Game::Schnapsen::XS->from_record($text));
}

sub _match_of {
    my ($class, $core) = @_;
    return Game::Schnapsen::XS::is_error($core) ? $core : bless { core => $core }, ref $class || $class;
}

sub to_record {
    my ($self) = @_;
    return $self->{core}->record;
}

# Each of the library's seeds is eight bytes in hex.
sub random_seed {
    return pack 'H*', join q{}, map { Game::RoyalUr::XS::random_seed() } 1 .. 4;
}

sub legal {
    my ($self, $seat) = @_;
    return $self->{core}->legal($seat);
}

sub apply {
    my ($self, $seat, $move) = @_;
    my $events = $self->{core}->attempt($seat, $move);
    return Game::Schnapsen::XS::is_error($events) ? $events : @{$events};
}

sub resign {
    my ($self, $seat) = @_;
    my $events = $self->{core}->resign(_checked($seat));
    return Game::Schnapsen::XS::is_error($events) ? $events : $events->[0];
}

sub _state {
    my ($self) = @_;
    my %state = ((map { $_ => $self->{core}->field($_) } @PUBLIC), map { $_ => $self->$_ } qw(over result deals));
    return { %state, must_lead => $self->deal->must_lead };
}

sub view {
    my ($self, $seat) = @_;
    my %view = (%{ $self->state }, seat => _checked($seat), hand => $self->{core}->cards($seat), legal => $self->legal($seat));
    @view{qw(other_hand_size shown)} = $self->{core}->other_hand($seat);
    return \%view;
}

sub to_html {
    my ($self, $seat) = @_;
    return $self->{core}->html(_checked($seat));
}

sub hint {
    my ($self, $seat) = @_;
    return $self->{core}->hint(_checked($seat));
}

sub _checked {
    my ($seat) = @_;
    return ($seat // q{}) =~ /\A(p[12])\z/ ? "$1" : complain('a seat is p1 or p2, not ' . shown($seat));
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
everything. The program L<schnapsen> plays in a terminal.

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

=item build(variant => NAME, seed => BYTES, dealer => SEAT, final_claim => BOOL, scores => { p1 => N, p2 => N })

A match of C<schnapsen> or C<sixtysix>, or an L<error|Game::Schnapsen::Error>. The seed is exactly 32 bytes, and the rest is
optional. C<p1> deals first by default.

With C<final_claim>, a seat that has 66 after winning the final trick claims by itself, as under the usual rules. By default
it cannot, so a closer who needs that trick loses.

C<scores> start the match part-way: each is 1 to 7 in Schnapsen, and 0 to 6 in Sixty-Six. Anything but two whole numbers croaks.

=item random_seed

A class method: 32 fresh bytes from the system, which differ in every forked process.

=item to_record, from_record(TEXT)

The match as text; and, as a class method, the match that wrote it or an error. B<A record holds the seed>, and so every card:
keep it from the players until the end. Line ends, encoding, spaces and letter case make no difference.

=item turn, legal(SEAT)

Who moves (undef after the end), and an array reference of a seat's moves, which is empty out of turn.

=item apply(SEAT, MOVE)

Makes the move and returns the list of its events, or else one error and changes nothing. When a deal ends, the next is dealt.

=item resign(SEAT)

Gives up the match, in or out of turn, and returns the event C<game_end>, or an error if the match was over. The scores stay
as they are, and the deal has no result. Anything but a seat croaks, here and in the next three.

=item view(SEAT), state

What one seat can see, and what both can, as new plain hashes that are safe to send to a browser. Neither holds the seed, the
talon or a hidden hand. The state has these keys. C<ply> counts the moves so far, and the rest are as the match and its deal
give them.

    variant final_claim number ply scores to_win turn over winner result deals
    dealer leader lead must_lead trump turn_up talon_left draw_left phase pending_draw
    closed_by close_state taken tricks_won tricks melds

A view adds C<seat>, its C<hand> as an array of cards, its C<legal> moves, C<other_hand_size>, and C<shown>: the cards that
the other seat has shown and still holds.

=item to_html(SEAT)

That view as a picture: a fragment of HTML with its own styles, for a light or dark page.

=item hint(SEAT)

The seat's legal moves as a list, best first, each with the C<game_points> that it can expect of this deal, from -3 to 3. It
uses only what the seat can see.

=item variant, seed, final_claim

As given; the last is 1 or 0.

=item deal, number, dealer

The deal in play or the final one, its number from 1, and who dealt it.

=item deals

An array reference of the finished deals' results, each with its C<number>.

=item scores, to_win(SEAT)

C<{p1, p2}>, counting down from 7 in Schnapsen and up from 0 in Sixty-Six; and the game points that a seat still needs.

=item over, winner, result

1 or 0, a seat, and C<{winner, loser, scores, deals}>. The last two are undef until the end. After a resignation
the result also has C<resigned>, the seat that gave up.

=item variants, other(SEAT)

Functions: the list of variants, and a seat's opponent.

=back

=head1 WHAT DIFFERS

Programs written for LNATION's version 0.01 run unchanged, and what versions 0.02 to 0.04 added is here too, but for this:

=over

=item *

The accessors of a match or deal are read-only, so they cannot rearrange the cards or the score. C<build> takes C<scores>.

=item *

A dealer that is no seat is an error, and an option that is ignored warns.

=item *

Where later versions changed the L<terminal|Game::Schnapsen::Terminal>, it stays as in 0.01. It has no C<keyboard>, C<screen>
or C<log>, which gave out the objects of another distribution.

=back

=head1 SEE ALSO

L<Game::Schnapsen::Bot> for opponents. The rules one at a time are in L<Game::Schnapsen::Deck>, L<Game::Schnapsen::Trick>,
L<Game::Schnapsen::Declare> and L<Game::Schnapsen::Scoring>.

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
