package Game::Schnapsen::Search;

use 5.014;
use strict;
use warnings;

use Exporter              qw(import);
use Game::RoyalUr::XS     qw(caution known_options shown);
use Game::Schnapsen::Card qw(suits);
use Game::Schnapsen::XS;
use Scalar::Util qw(looks_like_number);

our $VERSION   = '0.04';
our @EXPORT_OK = qw(LEVELS best_follow best_lead best_marriage hand_strength should_claim should_close);

use constant LEVELS => Game::Schnapsen::XS::levels();

my @NUMBERS = qw(level phase led my_points target);

# A caller may hand every function all that it knows, of which the levels need only a part.
my @FACTS = (qw(cards trump marriages), @NUMBERS, qw(talon_left closed turn_up their_points their_tricks));

sub _advice {
    my @pairs     = @_;
    my $situation = known_options(\@FACTS, @pairs);
    my $trump     = $situation->{trump};
    caution("$_ is ignored, since " . shown($situation->{$_}) . ' is no number')
        for grep { defined $situation->{$_} && !looks_like_number($situation->{$_}) } @NUMBERS;
    caution('trump is ignored, since ' . shown($trump) . ' is not S, H, D or C') if length $trump && !grep { $_ eq $trump } suits();
    my $advice = Game::Schnapsen::XS::advise($situation, Game::Schnapsen::Card::packed($situation->{cards}));
    $advice->{close} = 0 if !$situation->{talon_left};
    return $advice;
}

## no critic (RequireArgUnpacking)
sub best_lead     { return _advice(@_)->{lead} }
sub best_follow   { return _advice(@_)->{follow} }
sub should_claim  { return _advice(@_)->{claim} }
sub should_close  { return _advice(@_)->{close} }
sub hand_strength { return _advice(@_)->{strength} }
sub best_marriage { return Game::Schnapsen::XS::best_marriage(known_options(\@FACTS, @_)->{marriages} // []) }
## use critic

1;

__END__

=head1 NAME

Game::Schnapsen::Search - the separate decisions of bot levels 1 and 2

=head1 SYNOPSIS

    use Game::Schnapsen::Card qw(id_of name_of);
    use Game::Schnapsen::Search qw(best_follow);

    my @cards = map { id_of($_) } qw(AH TH JS);
    print name_of(best_follow(cards => \@cards, led => id_of('KH'), trump => 'S')), "\n";    # TH

=head1 FUNCTIONS

All are exported on request, take named arguments, and ignore those of version 0.01 that they do not need. Any other name,
and a value of the wrong kind, warns. By default C<level> and C<phase>
are 1, C<my_points> is 0, C<target> is 66, and no suit is C<trump>. The cheapest card has the fewest points and the dearest
the most; ties go to the lower id. A plain card is not a trump.

=over

=item best_lead(level, cards, trump, phase)

A card, or undef if there is none. Level 1 leads the cheapest. Level 2 leads the cheapest plain card in phase 1; in phase 2 an
ace, or else the dearest plain card. With no plain card, it treats its trumps as plain.

=item best_follow(cards, led, trump)

The cheapest plain card that wins, or else the cheapest that wins, or else the cheapest.

=item best_marriage(marriages)

The C<suit> of the entry with the highest C<value>, or undef. Ties go in the order C, D, H, S.

=item hand_strength(cards, trump)

The cards' points, plus 5 a trump and 3 an ace.

=item should_close(level, cards, trump, my_points, target, talon_left)

1 at level 2 with two trumps or more, and a strength at least 20 beyond the points still missing; else 0. It is 0 too if no
points are missing, or if C<talon_left> is 0 or absent.

=item should_claim(my_points, target)

1 with enough points, else 0.

=item LEVELS

2.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
