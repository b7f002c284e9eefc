package Game::Schnapsen::Trick;

use 5.014;
use strict;
use warnings;

use Exporter              qw(import);
use Game::Schnapsen::Card qw(points_of suit_of);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(follow_band legal_follows value_of winner_of);

sub winner_of {
    my ($lead, $follow, $trump) = @_;
    my ($suit_led) = map { suit_of($_) } $lead, $follow;
    return Game::Schnapsen::XS::beats($follow, $lead, $trump || $suit_led) ? $follow : $lead;
}

sub value_of {
    my ($lead, $follow) = @_;
    return points_of($lead) + points_of($follow);
}

sub legal_follows {
    my ($hand, $lead, $trump, $phase) = @_;
    my $cards = Game::Schnapsen::Card::packed($hand);
    return [ unpack 'C*', $cards ] if _is_free($phase);
    my $suit_led = suit_of($lead);
    return Game::Schnapsen::XS::answers($cards, $lead, $trump || $suit_led);
}

# The cards that may answer are all of one band, so the first of them tells which.
sub follow_band {
    my ($hand, $lead, $trump, $phase) = @_;
    my ($card) = @{ legal_follows($hand, $lead, $trump, $phase) };
    return 'free' if _is_free($phase) || !$card;
    my $wins = winner_of($lead, $card, $trump) != $lead;
    return suit_of($card) eq suit_of($lead) ? ($wins ? 'beat' : 'follow') : ($wins ? 'trump' : 'free');
}

sub _is_free {
    my ($phase) = @_;
    return ($phase // 0) == 1;
}

1;

__END__

=head1 NAME

Game::Schnapsen::Trick - who takes a trick, and what may answer a lead

=head1 SYNOPSIS

    use Game::Schnapsen::Card  qw(id_of name_of);
    use Game::Schnapsen::Trick qw(follow_band winner_of);

    my @hand = map { id_of($_) } qw(JH AH JS);
    print name_of(winner_of(id_of('AH'), id_of('JS'), 'S')), "\n";    # JS
    print follow_band(\@hand, id_of('KH'), 'S', 2), "\n";             # beat

=head1 FUNCTIONS

All are exported on request. A HAND is an array reference of L<cards|Game::Schnapsen::Card>, and TRUMP is a suit's letter, or
undef for none. A bad card or suit croaks.

=over

=item winner_of(LEAD, FOLLOW, TRUMP)

The card that takes the trick: FOLLOW if it is higher in the same suit, or a trump on another suit; else LEAD.

=item value_of(LEAD, FOLLOW)

The sum of their points.

=item follow_band(HAND, LEAD, TRUMP, PHASE), legal_follows(HAND, LEAD, TRUMP, PHASE)

The word for the first row that applies, and a new array reference of its cards in the hand's order.

    when                                   word    cards
    PHASE is 1                             free    all
    a higher card of the suit led is held  beat    those
    any card of that suit is held          follow  those
    a trump is held                        trump   those
    otherwise                              free    all


=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
