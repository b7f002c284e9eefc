package Game::Schnapsen::Error;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Game::RoyalUr::XS qw(complain readers shown);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(codes);

my %MESSAGE;
@MESSAGE{ Game::Schnapsen::XS::refusal_names() } = Game::Schnapsen::XS::refusal_reasons();
my @CODES = sort keys %MESSAGE;

readers(qw(code message));

sub new_code {
    my ($class, $code) = @_;
    my $message = $MESSAGE{ $code // q{} } // complain('no error has the code ' . shown($code));
    return bless { code => $code, message => $message }, ref $class || $class;
}

sub TO_JSON {
    my ($self) = @_;
    return { map { $_ => $self->$_ } qw(code message) };
}

sub codes { return @CODES }

1;

__END__

=head1 NAME

Game::Schnapsen::Error - why a match or a move was refused

=head1 SYNOPSIS

    use Game::Schnapsen;

    my $game = Game::Schnapsen->build(variant => 'sixtysix', seed => 'x' x 32);
    my ($first) = $game->apply($game->turn, { kind => 'claim' });
    print $first->code, "\n" if ref $first eq 'Game::Schnapsen::Error';    # cannot_claim

=head1 DESCRIPTION

An error is returned, not thrown, and nothing has changed. Its code is the first of these that applies:

    bad_variant    the variant is not schnapsen or sixtysix
    no_seed        the seed is not 32 bytes
    bad_deal       the dealer is not p1 or p2, or a deal's number is not a positive integer

    game_over      the match has ended
    deal_over      the deal has ended
    not_your_turn  the other seat moves
    not_legal      it is not a hash reference, or that kind of move does not belong here
    not_held       the card is missing, malformed or not in the hand
    must_lead      the marriage's king or queen must be led
    must_follow    the card does not follow suit, beat or trump as it must
    no_marriage, no_exchange, cannot_close, cannot_claim

Two more come only from C<build> and C<from_record>, and their message says what is wrong:

    bad_scores     no unfinished match has such scores
    bad_record     the text is not the record of a match

=head1 METHODS

=over

=item new_code(CODE)

The error with this code. An unknown code croaks.

=item code, message

The code, and the reason in words.

=item TO_JSON

A hash of those two, for a JSON encoder.

=item codes

The fourteen of the first list, sorted. C<new_code> takes only these.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
