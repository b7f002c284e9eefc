# The Perl form of the seeded games that every language must record alike.
use v5.14;
use warnings;
use Game::RoyalUr;
use Game::RoyalUr::Bot;

my @rules = qw(finkel masters blitz);
my %bot   = (
    light => Game::RoyalUr::Bot->new(player => 'level:1'),
    dark  => Game::RoyalUr::Bot->new(player => 'expectimax:2'),
);
for my $number (0 .. 9_999) {
    my $game = Game::RoyalUr->new(seed => "game $number", rules => $rules[ $number % 3 ]);
    $game->play($bot{ $game->side }->choose($game)) until $game->is_over;
    print $game->to_record;
}
