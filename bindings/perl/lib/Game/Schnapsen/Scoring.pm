package Game::Schnapsen::Scoring;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Game::RoyalUr::XS qw(complain known_options);
use Game::Schnapsen::XS;

our $VERSION   = '0.04';
our @EXPORT_OK = qw(LAST_TRICK_BONUS PENALTY PENALTY_SCHWARZ SCHNEIDER_AT TARGET_POINTS deal_result scale);

# For callers to read. The library does the scoring, and a test holds these to it.
use constant { TARGET_POINTS => 66, SCHNEIDER_AT => 33, LAST_TRICK_BONUS => 10, PENALTY => 2, PENALTY_SCHWARZ => 3 };

sub scale {
    my ($points, $tricks) = @_;
    my %won = (variant => 'schnapsen', points => { p1 => TARGET_POINTS, p2 => $points }, tricks => { p2 => $tricks });
    return Game::Schnapsen::XS::score(\%won, 'p1')->{game_points};
}

sub deal_result {
    my @pairs    = @_;
    my $ending   = known_options([qw(variant how by points tricks closed_by close_state last_trick)], @pairs);
    my $claimant = ($ending->{how} // q{}) eq 'claim' ? $ending->{by} // complain(q{a claim needs 'by'}) : undef;
    $ending->{"${_}_at_close"} = _at_close($ending, $claimant, $_) for qw(points tricks);
    return Game::Schnapsen::XS::score($ending, $claimant);
}

# With no record of the close, a closer's claim is paid by the present figures, and anyone else had nothing then.
sub _at_close {
    my ($ending, $claimant, $figure) = @_;
    my $at_close = $ending->{close_state};
    return { map { $_ => ($at_close->{$_} // {})->{$figure} } qw(p1 p2) } if $at_close;
    return ($claimant // q{}) eq ($ending->{closed_by} // q{}) ? $ending->{$figure} : undef;
}

1;

__END__

=head1 NAME

Game::Schnapsen::Scoring - what a deal pays

=head1 SYNOPSIS

    use Game::Schnapsen::Scoring qw(deal_result);

    my $result = deal_result(
        variant => 'schnapsen',
        how     => 'claim',
        by      => 'p1',
        points  => { p1 => 60, p2 => 0 },
        tricks  => { p1 => 4,  p2 => 0 },
    );
    print "@{$result}{qw(how winner game_points)}\n";    # false_claim p2 3

=head1 FUNCTIONS

All are exported on request. Points and tricks are whole numbers up to 255, and are not checked against each other.

=over

=item TARGET_POINTS, SCHNEIDER_AT, LAST_TRICK_BONUS, PENALTY, PENALTY_SCHWARZ

66, 33, 10, 2 and 3.

=item scale(POINTS, TRICKS)

The game points that a loser with these figures pays: 3 without a trick, else 2 under 33 points, else 1.

=item deal_result(NAME => VALUE, ...)

The result of an ending, as a L<deal|Game::Schnapsen::Deal> gives it. An ending that names no variant, or nobody who could
have won, croaks.

    variant         the name
    how, by         claim and the claimant; anything else means that the cards ran out
    points, tricks  {p1, p2}: counted points without the last trick's 10, and numbers of tricks
    closed_by       a seat, or undef
    close_state     {p1 => {tricks, points}, p2 => {tricks, points}} at the close
    last_trick      the seat that won the latest trick

Without a C<close_state>, a closer's claim is paid by the present figures, and the other seat had no trick at the close.


=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
