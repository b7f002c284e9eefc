package Game::Schnapsen::Declare;

use 5.014;
use strict;
use warnings;

use Exporter              qw(import);
use Game::RoyalUr::XS     qw(complain shown);
use Game::Schnapsen::Card qw(id_of);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(MARRIAGE MARRIAGE_TRUMP exchange_card marriage_value marriages_in);

sub marriages_in {
    my ($hand, $trump) = @_;
    my @marriages = Game::Schnapsen::XS::marriages(Game::Schnapsen::Card::packed($hand), $trump);
    for my $marriage (@marriages) {
        delete $marriage->{kind};
        @{$marriage}{qw(king queen)} = _pair_in($marriage->{suit});
    }
    return \@marriages;
}

sub marriage_value {
    my ($suit, $trump) = @_;
    return marriages_in([ _pair_in($suit) ], $trump)->[0]{value};
}

sub _pair_in {
    my ($suit) = @_;
    return map { id_of($_ . ($suit // q{})) // complain('a suit is S, H, D or C, not ' . shown($suit)) } qw(K Q);
}

use constant { MARRIAGE => marriage_value('H', 'S'), MARRIAGE_TRUMP => marriage_value('S', 'S') };

sub exchange_card {
    my ($hand, $trump, $rank) = @_;
    my $wanted = id_of(join q{}, map { $_ // q{} } $rank, $trump) // return undef;
    return (grep { $_ == $wanted } @{$hand}) ? $wanted : undef;
}

1;

__END__

=head1 NAME

Game::Schnapsen::Declare - the marriages and the exchange that a hand holds

=head1 SYNOPSIS

    use Game::Schnapsen::Card    qw(id_of);
    use Game::Schnapsen::Declare qw(marriages_in);

    my @hand = map { id_of($_) } qw(KS QS KH QH);
    print join(', ', map {"$_->{suit} for $_->{value}"} @{ marriages_in(\@hand, 'H') }), "\n";    # H for 40, S for 20

=head1 FUNCTIONS

All are exported on request. They say what a hand holds; a L<deal|Game::Schnapsen::Deal> says whether the move is allowed. A
HAND is an array reference of L<cards|Game::Schnapsen::Card>, and suits are letters.

=over

=item MARRIAGE, MARRIAGE_TRUMP, marriage_value(SUIT, TRUMP)

20 and 40; and the one of them that a marriage in this suit is worth.

=item marriages_in(HAND, TRUMP)

An array reference of C<{suit, value, king, queen}> for each pair that is held, in the order C, D, H, S.

=item exchange_card(HAND, TRUMP, RANK)

The trump of that rank if it is held; else undef.


=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
