package Game::Schnapsen::Deck;

use 5.014;
use strict;
use warnings;

use Exporter                 qw(import);
use Game::Schnapsen::Card    qw(ids_of_ranks);
use Game::Schnapsen::Variant qw(deck_size hand_size ranks);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(deal_for draw_count order_for pack_for talon_at);

my %PACK;

sub pack_for {
    my ($variant) = @_;
    my $ranks = ranks($variant);
    return $PACK{$variant} //= ids_of_ranks($ranks);
}

sub talon_at {
    my ($variant) = @_;
    return 2 * hand_size($variant);
}

sub draw_count {
    my ($variant) = @_;
    return deck_size($variant) - talon_at($variant);
}

sub order_for {
    my @arguments = @_;
    my $deal      = deal_for(@arguments);
    return [ (map { @{ $deal->{$_} } } qw(non_dealer dealer talon)), $deal->{turn_up} ];
}

sub deal_for {
    my ($seed, $number, $variant) = @_;

    # The library would name a bad variant first, so it is asked about the other two under a good one.
    my $trial = Game::Schnapsen::XS->deal('schnapsen', $seed, 'p2', $number);
    my $fault = Game::Schnapsen::XS::is_error($trial) ? $trial->code : q{};
    die "order_for wants a 32-byte seed\n"       if $fault eq 'no_seed';
    die "order_for wants a deal number from 1\n" if $fault || $number =~ /\A0/;
    my $deal = Game::Schnapsen::XS->deal($variant, $seed, 'p2', $number);
    die "order_for wants a variant\n" if Game::Schnapsen::XS::is_error($deal);
    return { non_dealer => $deal->cards('p1'), dealer => $deal->cards('p2'), talon => $deal->talon, turn_up => $deal->field('turn_up') };
}

1;

__END__

=head1 NAME

Game::Schnapsen::Deck - the pack, its shuffle and its layout

=head1 SYNOPSIS

    use Game::Schnapsen::Deck qw(deal_for);

    my $deal = deal_for("\0" x 32, 1, 'schnapsen');
    print "@{ $deal->{non_dealer} }\n";    # 23 1 7 13 11
    print $deal->{turn_up}, "\n";          # 19

=head1 FUNCTIONS

All are exported on request. A L<card|Game::Schnapsen::Card> is its id.

=over

=item pack_for(VARIANT)

An array reference of the variant's cards, ascending. It is the same one each time, so do not change it.

=item talon_at(VARIANT), draw_count(VARIANT)

The index at which the talon begins, and the number of its cards with the turn-up. Both are 10, or 12 in Sixty-Six.

=item order_for(SEED, NUMBER, VARIANT)

An array reference of the pack, as a match on this seed shuffles it for the deal with that number. It dies unless the seed is
32 bytes, the number is from 1 (in at most 18 digits), and the variant is known.

=item deal_for(SEED, NUMBER, VARIANT)

The same order laid out, as C<{non_dealer, dealer, talon, turn_up}>. The first three are array references, and the talon
leaves out the turn-up.


=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
