package Game::Schnapsen::Hand;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS     qw(complain known_options views);
use Game::Schnapsen::Card qw(points_of suit_of);
use List::Util            qw(first sum);

our $VERSION = '0.04';

views(
    cards  => sub { $_[0]{deal} ? $_[0]{deal}->core->cards($_[0]{seat}) : $_[0]{cards} },
    count  => sub { scalar @{ $_[0]->cards } },
    points => sub { sum(0, map { points_of($_) } @{ $_[0]->cards }) },
    sorted => sub { [ sort { $a <=> $b } @{ $_[0]->cards } ] },
);

sub new {
    my ($class, @pairs) = @_;
    my $cards = known_options(['cards'], @pairs)->{cards} // [];
    complain('cards are an array reference') if ref $cards ne 'ARRAY';
    return bless { cards => [ @{$cards} ] }, ref $class || $class;
}

sub has_card {
    my ($self, $card) = @_;
    return defined _place_of($self->cards, $card) ? 1 : 0;
}

sub of_suit {
    my ($self, $suit) = @_;
    return [ grep { suit_of($_) eq ($suit // q{}) } @{ $self->cards } ];
}

sub add {
    my ($self, @cards) = @_;
    push @{ _own_cards($self) }, @cards;
    return $self;
}

sub remove {
    my ($self, $card) = @_;
    my $place = _place_of(_own_cards($self), $card) // return 0;
    splice @{ $self->{cards} }, $place, 1;
    return 1;
}

sub _own_cards {
    my ($self) = @_;
    return $self->{cards} // complain(q{a deal's hand changes only through apply});
}

sub _place_of {
    my ($cards, $card) = @_;
    return first { $cards->[$_] eq ($card // q{}) } keys @{$cards};
}

1;

__END__

=head1 NAME

Game::Schnapsen::Hand - cards in the order they arrived

=head1 SYNOPSIS

    use Game::Schnapsen::Hand;

    my $hand = Game::Schnapsen::Hand->new(cards => [ 9, 1, 7 ]);
    $hand->remove(1);
    $hand->add(2);
    print "@{ $hand->sorted }\n";        # 2 7 9
    print $hand->points, " points\n";    # 25 points

=head1 METHODS

=over

=item new(cards => ARRAY)

A hand of these L<ids|Game::Schnapsen::Card>; empty by default.

=item cards, sorted, of_suit(SUIT)

Array references: the cards in order of arrival, the same by id, and those of one suit.

=item count, points, has_card(ID)

How many cards there are, what they are worth, and 1 or 0.

=item add(ID), remove(ID)

C<add> puts a card on the end and returns the hand. C<remove> closes the gap, and returns 0 if the card was not there. Both
croak for a hand that belongs to a deal, which follows that deal's moves.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
