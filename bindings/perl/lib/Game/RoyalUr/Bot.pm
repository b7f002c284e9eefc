package Game::RoyalUr::Bot;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Move;
use Game::RoyalUr::Variant;
use Game::RoyalUr::XS qw(complain from_header made_or_reason options readers shown);

our $VERSION = '0.03';

use constant {
    TOP            => from_header('CLASSIC_LEVELS'),
    LEVEL_MAX      => 99,
    BUDGET_DEFAULT => from_header('CLASSIC_BUDGET_DEFAULT'),
    BUDGET_MAX     => from_header('CLASSIC_BUDGET_MAX'),
};

readers(qw(level budget player));

sub new {
    my ($class, @pairs) = @_;
    my $option = options(@pairs);
    complain("there is no option '$_'; there are level, budget, player")
        for grep { !/\A(?:level|budget|player)\z/ } sort keys %{$option};
    my ($level, $budget, $player) = @{$option}{qw(level budget player)};
    _check_count(level  => $level,  LEVEL_MAX)  if defined $level;
    _check_count(budget => $budget, BUDGET_MAX) if exists $option->{budget};
    complain('it takes a level or a player, not both') if defined $level && defined $player;

    my $self  = bless { level => $level }, ref $class || $class;
    my $name  = $player // 'level:' . ($level // TOP);
    my $about = Game::RoyalUr::XS::player_info($name);

    # Level 1 does not search, so its name needs no budget.
    $name .= ",budget=$budget" if defined $budget && ($about->{level} // 0) != 1;
    $self->{level}  = $about->{level} if defined $player;
    $self->{budget} = $budget // $about->{budget} // BUDGET_DEFAULT;
    $self->{player} = Game::RoyalUr::XS::bot_begin($self, $name);
    return $self;
}

sub for_visitor {
    my ($class, $name, $rules) = @_;
    my $fields = Game::RoyalUr::Variant->of($rules)->as_hash;
    return made_or_reason(sub { Game::RoyalUr::XS::player_check_for_visitor($name, $fields); $class->new(player => $name) });
}

sub _check_count {
    my ($name, $value, $most) = @_;
    return if defined $value && $value =~ /\A[0-9]+\z/ && $value >= 1 && $value <= $most;
    return complain("$name is a whole number from 1 to $most, not " . shown($value));
}

sub levels {
    my (undef, $rules) = @_;
    Game::RoyalUr::Variant->of($rules);
    my @levels = (1 .. TOP);
    return @levels;
}

sub rung {
    my (undef, $level, $rules) = @_;
    _check_count(level => $level, TOP);
    return Game::RoyalUr::XS::bot_rung(Game::RoyalUr::Variant->of($rules)->as_hash, $level);
}

sub level_for {
    my ($self, $rules) = @_;
    Game::RoyalUr::Variant->of($rules) if defined $rules;
    return Game::RoyalUr::XS::bot_level($self);
}

sub think {
    my ($self, $game) = @_;
    return undef if !defined $game;
    my $thought = Game::RoyalUr::XS::bot_think($self, $game) // return undef;
    $thought->{level} = $self->level_for;
    return $thought;
}

sub STORABLE_freeze {
    my ($self) = @_;
    return (q{}, { %{$self} });
}

sub STORABLE_thaw {
    my ($self, undef, undef, $fields) = @_;
    %{$self} = %{$fields};
    Game::RoyalUr::XS::bot_begin($self, $self->{player});
    return;
}

1;

__END__

=head1 NAME

Game::RoyalUr::Bot - an opponent

=head1 SYNOPSIS

    use Game::RoyalUr;
    use Game::RoyalUr::Bot;

    my $game = Game::RoyalUr->new(position => '4xx2/1ld5/4xx2 l 6 0 6 0', script => [ { roll => 1 } ]);
    print Game::RoyalUr::Bot->new(level => 2)->choose($game)->to, "\n";    # c2

    my $strong = Game::RoyalUr::Bot->new(player => 'expectimax:4');
    printf "%s-%s is worth %.2f\n", $_->{move}->from, $_->{move}->to, $_->{value} for $strong->analyse($game);

=head1 DESCRIPTION

A bot sees the rules, the position and the roll, and never the seed. Levels keep no state and read no clock, so the same turn
always gets the same move. Level 1 grabs captures and rosettes; levels 2 to 4 look that many plies ahead.

Stronger opponents go by name:

    player        plays by                                a move's value
    random        chance; random,seed=7 repeats itself    undef
    level:N       the levels above                        sixteenths of a step; undef at level 1
    skill:N       ten even steps, from 1 to 10            undef
    expectimax:D  looking D plies ahead                   steps
    network       the built-in neural network             the chance of winning
    network:D     the same, looking D plies ahead         the chance of winning
    perfect       the solved game                         the chance of winning

C<network,file=PATH> plays a network that you have trained. The difficulties C<beginner>, C<easy>, C<medium>, C<hard> and
C<expert> are names too, from weak to strong. C<easy>, C<medium> and C<hard> are levels 1, 2 and 4, and C<expert> is the
strongest player that answers at once.

C<random> and C<beginner> keep state: their place in a sequence of random choices. Keep one such bot for a whole game, since a
new C<beginner,seed=1> for each move makes the same draw each time. C<easy> and all the others keep none. Without a seed, the
sequence starts afresh in each forked process and each thread.

The first time that C<perfect> meets a rule set, it solves the game and keeps the table in your cache folder, or the one that
C<UR_CACHE_DIR> names. Unless the solve is quick, it first states its time, memory and file size on the standard error.
C<perfect,file=PATH> reads that table instead.

=head1 METHODS

=over

=item new(level => N, budget => N), new(player => NAME)

C<level> is 1 to 99; without one, or above 4, the bot plays level 4. C<budget> is the most positions that a level may visit
for one move: 1 to 2,000,000,000, by default a million. Anything else croaks.

=item for_visitor(NAME, RULES)

The bot that a stranger names, such as a visitor to a site, or else undef, and in list context C<(undef, REASON)>.
It refuses a player that would read a file, solve the game or think for longer than C<expectimax:8>, and one that cannot play
under RULES, which are finkel by default. Never give a stranger's text to C<new>.

=item level, budget, player

The level as given or as the player's name says, the budget, and the player's name.

=item choose(GAME)

The L<move|Game::RoyalUr::Move> that the bot would play, or undef if there is none. The game is left as it is.

=item think(GAME)

The same with its reasons, as C<{move, level, index, depth, value, nodes, stopped}>, or undef. C<index> counts among the
game's C<legal>, and C<stopped> is 1 if the budget cut a search short. What a player does not measure is undef.

=item analyse(GAME)

Every legal move as C<{move, value}>, best first; in scalar context, how many.

=item level_for(RULES)

The level at which this bot really plays; undef for another kind of player.

=item levels(RULES), rung(LEVEL, RULES)

Class methods: the list of levels, and how one plays, as C<< {greedy => 1} >> or C<{depth, weights}>.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
