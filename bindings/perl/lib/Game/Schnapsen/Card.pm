package Game::Schnapsen::Card;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Game::RoyalUr::XS qw(complain shown);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(CARDS id_of ids_of_ranks long_name_of name_of points_of power_of rank_of ranks suit_of suits);

use constant CARDS => scalar @{ [ Game::Schnapsen::XS::card_names() ] };

my @NAMES      = Game::Schnapsen::XS::card_names();
my @LONG_NAMES = Game::Schnapsen::XS::long_card_names();
my %ID         = map { $NAMES[ $_ - 1 ] => $_ } 1 .. CARDS;
my %CARD       = map { $_ => Game::Schnapsen::XS::card_info($_) } 1 .. CARDS;

sub _checked {
    my ($id) = @_;
    return $CARD{ $id // q{} } ? $id : complain('a card id is from 1 to ' . CARDS . ', not ' . shown($id));
}

# Not for use outside the distribution. An array reference of ids, as the library takes them.
sub packed {
    my ($cards) = @_;
    complain('cards are an array reference') if ref($cards //= []) ne 'ARRAY';
    return pack 'C*', map { _checked($_) } @{$cards};
}

## no critic (RequireArgUnpacking)
sub rank_of      { return $CARD{ _checked(@_) }{rank} }
sub suit_of      { return $CARD{ _checked(@_) }{suit} }
sub power_of     { return $CARD{ _checked(@_) }{power} }
sub points_of    { return $CARD{ _checked(@_) }{points} }
sub name_of      { return $NAMES[ _checked(@_) - 1 ] }
sub long_name_of { return $LONG_NAMES[ _checked(@_) - 1 ] }
sub id_of        { return $ID{ uc($_[0] // q{}) } }
## use critic

sub ranks { return @{ [ Game::Schnapsen::XS::rank_names() ] } }
sub suits { return @{ [ Game::Schnapsen::XS::suit_names() ] } }

sub ids_of_ranks {
    my @ranks  = @_;
    my %wanted = map  { $_ => 1 } grep {defined} map { ref eq 'ARRAY' ? @{$_} : $_ } @ranks;
    my @ids    = grep { $wanted{ $CARD{$_}{rank} } } 1 .. CARDS;
    return wantarray ? @ids : \@ids;
}

1;

__END__

=head1 NAME

Game::Schnapsen::Card - the 24 cards

=head1 SYNOPSIS

    use Game::Schnapsen::Card qw(id_of long_name_of points_of);

    my $card = id_of('th');
    print long_name_of($card), "\n";        # ten of hearts
    print points_of($card), " points\n";    # 10 points

=head1 DESCRIPTION

A card is an id: spades are 1 to 6, hearts 7 to 12, diamonds 13 to 18 and clubs 19 to 24, each from ace, ten, king, queen and
jack down to nine. Schnapsen leaves out the nines and keeps the numbers.

=head1 FUNCTIONS

All are exported on request.

=over

=item rank_of(ID), suit_of(ID), name_of(ID), long_name_of(ID), points_of(ID), power_of(ID)

Such as C<A>, C<S>, C<AS>, C<ace of spades>, 11 and 5. Power is strength within the suit, down to 0. A bad id croaks.

=item id_of(NAME)

The id for a name in any case, or undef.

=item ids_of_ranks(RANKS)

The ids, ascending, for a list or array reference of ranks. In scalar context, an array reference of them.

=item ranks, suits, CARDS

The lists C<A T K Q J 9> and C<S H D C>, and 24.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
