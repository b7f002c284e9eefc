package Game::RoyalUr::Result;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(complain known_options readers shown views);

our $VERSION = '0.03';

my @FIELDS     = qw(winner how final home plies);
my %OTHER      = (light => 'dark', dark   => 'light');
my %HAS_WINNER = (home  => 1,      resign => 1, ply_cap => 0);

readers(@FIELDS);
views(
    loser   => sub { $OTHER{ $_[0]{winner} // q{} } },
    is_draw => sub { defined $_[0]{winner} ? 0 : 1 },
);

sub new {
    my ($class, @pairs) = @_;
    my $given = known_options(\@FIELDS, @pairs);
    my %self  = map { $_ => $given->{$_} } @FIELDS;
    my ($how, $winner) = @self{qw(how winner)};
    my $has_winner = $HAS_WINNER{ $how // q{} } // complain('how is home, resign or ply_cap, not ' . shown($how));
    complain("a game that ends by $how needs a winner, light or dark") if $has_winner  && !$OTHER{ $winner // q{} };
    complain("a game that ends by $how has no winner")                 if !$has_winner && defined $winner;
    $self{plies} //= 0;
    return bless \%self, ref $class || $class;
}

sub TO_JSON {
    my ($self) = @_;
    return { map { $_ => $self->$_ } @FIELDS, qw(loser is_draw) };
}

1;

__END__

=head1 NAME

Game::RoyalUr::Result - how a game ended

=head1 SYNOPSIS

    use Game::RoyalUr;

    my $game = Game::RoyalUr->new(seed => 'any bytes');
    $game->resign('dark');
    print $game->result->winner, ' by ', $game->result->how, "\n";    # light by resign

=head1 METHODS

=over

=item new(winner => SIDE, how => HOW, final => POSITION, home => HASH, plies => N)

Croaks unless HOW is C<home> or C<resign> with a winner, or C<ply_cap> without one.

=item winner, loser, is_draw

Two sides and 0; or after a draw, undef twice and 1.

=item how

C<home>, C<resign> or C<ply_cap>.

=item final, home, plies

The last position, the pieces at home as C<{light, dark}>, and the number of moves and lost turns.

=item TO_JSON

A hash of all these, for a JSON encoder.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
