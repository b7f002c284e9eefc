package Game::Schnapsen::Bot;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(caution complain is_a known_options made_or_reason readers shown);
use Game::Schnapsen::XS;
use Scalar::Util qw(looks_like_number);

our $VERSION = '0.04';
our @LADDER  = (1, 1, 2, 2, 2);    ## no critic (ProhibitPackageVars)

my @OPTIONS = qw(level seed player);

readers(@OPTIONS);

sub new {
    my ($class, @pairs) = @_;
    my ($level, $seed, $player) = @{ known_options(\@OPTIONS, @pairs) }{@OPTIONS};
    complain('it takes a level or a player, not both') if defined $level && defined $player;
    caution('the level ' . shown($level) . ' is no number, so level 1 plays; stronger bots go by name, as in player => \'sampler:3\'')
        if defined $level && !looks_like_number($level);
    caution(q{the seed in the player's name is ignored, since another is given}) if defined $seed && ($player // q{}) =~ /,\s*seed\s*=/;
    my $self = bless { level => $level, seed => $seed }, ref $class || $class;
    $self->{name}   = $player // (looks_like_number($level) && $level >= 2 ? 'level:2' : 'level:1');
    $self->{chance} = $seed if defined $player;
    $self->{player} = Game::Schnapsen::XS::player_name(@{$self}{qw(name chance)});
    return $self;
}

sub for_visitor {
    my ($class, $name, @seed) = @_;
    return made_or_reason(sub { Game::Schnapsen::XS::player_check_for_visitor($name); $class->new(@seed, player => $name) });
}

sub levels { return Game::Schnapsen::XS::levels() }

sub choose {
    my ($self, $game, $seat) = @_;
    return undef if !defined $game;
    my $core
        = is_a($game, 'Game::Schnapsen')       ? $game->{core}
        : is_a($game, 'Game::Schnapsen::Deal') ? $game->core
        :                                        complain(shown($game) . ' is not a match or a deal');
    return Game::Schnapsen::XS::choose($core, $seat, @{$self}{qw(name chance)});
}

sub seed_for {
    my ($self, $seat, $ply) = @_;
    require Digest::SHA;
    return Digest::SHA::sha256_hex(join q{:}, map { $_ // q{} } $self->{seed}, $seat, $ply);
}

1;

__END__

=head1 NAME

Game::Schnapsen::Bot - an opponent that cannot see hidden cards

=head1 SYNOPSIS

    use Game::Schnapsen;
    use Game::Schnapsen::Bot;

    my $game = Game::Schnapsen->build(variant => 'schnapsen', seed => "\0" x 32, dealer => 'p2');
    print Game::Schnapsen::Bot->new(level => 2)->choose($game, 'p1')->{kind}, "\n";    # exchange

    my $strong = Game::Schnapsen::Bot->new(player => 'sampler:3', seed => 'its own');
    $game->apply(p1 => $strong->choose($game, 'p1'));

=head1 DESCRIPTION

A bot decides from its own hand and what is public, and never claims falsely. It keeps no state and reads no clock, so the same
turn always gets the same move.

Levels 1 and 2 follow L<fixed rules|Game::Schnapsen::Search>. Stronger opponents go by name: C<sampler:1>, C<sampler:2> and
C<sampler:3> sample ever more deals that fit what they have seen, and search each. C<random>, C<level:1> and C<level:2> are
names too, and so are the difficulties C<beginner>, C<easy>, C<medium>, C<hard> and C<expert>.

C<@Game::Schnapsen::Bot::LADDER> is C<(1, 1, 2, 2, 2)>, for a caller that picks a level for each match at random.

=head1 METHODS

=over

=item new(level => N, seed => BYTES), new(player => NAME, seed => BYTES)

With no level or one below 2 the bot plays level 1, and otherwise level 2. A level that is no number warns, and an unknown
player croaks. The seed is the bot's own, and should owe nothing to the match's. Without one it is empty, so bots that are to
differ need different seeds.

=item for_visitor(NAME, seed => BYTES)

The bot that a stranger names, such as a visitor to a site, or else undef, and in list context C<(undef, REASON)>.
It refuses the options that make a sampler think longer. Never give a stranger's text to C<new>.

=item level, seed, player

The first two as given, and the player's name.

=item choose(GAME, SEAT)

One of the seat's legal moves in a match or deal, or undef if it has none. The move is not made. A signal handler that dies, as
for C<alarm>, ends a sampler's thinking.

=item seed_for(SEAT, PLY)

In hex, the SHA-256 of the bot's seed and C<:SEAT:PLY>. All of a named player's randomness in that move comes from it.

=item levels

2.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
