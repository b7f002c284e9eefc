package Game::RoyalUr::Terminal::Screen;

# Puts a Game::RoyalUr::Terminal into words. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Dice     qw(marked);
use Game::RoyalUr::Notation qw(format_display format_forfeit parse_move);
use Game::RoyalUr::Terminal::Board;

our $VERSION = '0.03';

use constant EVENTS_SHOWN => 4;

my %LEGEND = (
    pick  => 'arrows choose a piece  enter move it  u undo  y redo  r route  ? help  q leave',
    ended => 'n new game  u take back  q leave',
    redo  => 'n new game  u take back  y play again  q leave',
    help  => 'any key returns to the game',
);

sub new {
    my ($class, $terminal) = @_;
    my $board = Game::RoyalUr::Terminal::Board->new(map { $_ => $terminal->$_ } qw(colour unicode));
    return bless { terminal => $terminal, game => $terminal->game, board => $board }, $class;
}

sub help {
    return split /\n/, <<'TEXT';
Race all your pieces from the hand, along the route, to home. Landing on the
other side's piece sends it back. Landing on a rosette gives another roll.

Keys
  arrows, tab     walk the pieces that can move
  1 to 7          go straight to one of them
  enter, space    make the move that is shown
  u               take back your last move
  y               play a turn taken back again
  n               begin a new game
  r               show or hide the route
  ?               this page, which help shows too
  q, escape       leave, when pressed twice

Typed commands
  hand-b1, 2      a move, or its number in the list
  undo, redo      take back your last move; play it again
  moves, route    list the game so far; show or hide the route
  record FILE     write the game to a file
  level N         set the program's strength, from 1 to 4
  new, quit       begin a new game; leave
TEXT
}

# A whole screen. `move` is under the cursor, and `lost` is a lost turn to show in place of the roll.
sub lines {
    my ($self, $kind, %showing) = @_;
    my ($board, $terminal) = @{$self}{qw(board terminal)};
    my $legend = $LEGEND{ $kind eq 'ended' && $terminal->history->can_redo ? 'redo' : $kind };
    my @legend = $legend ? $board->paint(faint => $legend) : ();
    return ($self->_title, help(), @legend) if $kind eq 'help';

    my @events = @{ $terminal->events };
    splice @events, 0, -(EVENTS_SHOWN) if @events > EVENTS_SHOWN;

    # With the route there is no room for gaps on 24 lines.
    my @gap = $terminal->route ? () : q{};
    return (
        $self->_title,
        @gap,
        @{ $terminal->board_lines($showing{move}) },
        @gap,
        $self->_status($showing{lost}),
        $showing{move}         ? $self->preview($showing{move})        : (),
        @events                ? (@gap, @events)                       : (),
        defined $showing{note} ? $board->paint(note => $showing{note}) : (),
        @legend,
    );
}

sub board_lines {
    my ($self, $move) = @_;
    my ($board, $game, $terminal) = @{$self}{qw(board game terminal)};
    my @route = $terminal->route ? $board->route_lines($game->variant->route, $game->side // $terminal->side) : ();
    return ($board->lines($game, $move), @route);
}

sub _title {
    my ($self)   = @_;
    my $terminal = $self->{terminal};
    my $variant  = $self->{game}->variant;
    my $program  = $terminal->player // 'level ' . $terminal->level;
    my %players  = (
        bot     => 'you are ' . $terminal->side . ", against $program",
        hotseat => 'two players',
        watch   => "$program against itself",
    );
    my $name = $self->{board}->paint(title => 'The Royal Game of Ur');
    return "$name   " . ($variant->name // $variant->describe) . ", $players{ $terminal->mode }";
}

sub _who {
    my ($self, $side) = @_;
    return $self->{terminal}->mode eq 'bot' && $side eq $self->{terminal}->side ? 'You' : ucfirst $side;
}

sub _status {
    my ($self, $lost) = @_;
    my $game = $self->{game};
    return $self->_roll(@{$lost}{qw(side roll)}, split //, $lost->{faces} // q{}) if $lost;
    return $self->_result                                                         if $game->is_over;
    return 'The rolls of this game have run out.'                                 if !defined $game->roll;
    return $self->_roll($game->side, $game->roll, @{ $game->throw // [] });
}

sub _roll {
    my ($self, $side, $roll, @faces) = @_;
    my @remark = @faces && $roll && !marked(\@faces) ? '(nothing marked is worth four)' : ();
    return join '   ', $self->_who($side) . " rolled $roll", (@faces ? $self->{board}->dice(@faces) : ()), @remark;
}

sub _result {
    my ($self) = @_;
    my $result = $self->{game}->result;
    my $plies  = $result->plies;
    return "A draw: the game is drawn after $plies plies." if $result->is_draw;
    my ($winner, $loser) = ($result->winner, $result->loser);
    return "\u$winner won: $loser resigned after $plies plies." if $result->how eq 'resign';
    return sprintf '%s won, all %d home to %d, in %d plies.', ucfirst $winner, @{ $result->home }{ $winner, $loser }, $plies;
}

# A move, and what it would do.
sub preview {
    my ($self, $move) = @_;
    my @effects = (
        $move->from eq 'hand' ? 'enters the board'                     : (),
        $move->captures       ? 'captures, sending a piece back'       : (),
        $move->rosette        ? 'lands on a rosette and rolls again'   : (),
        $move->home           ? 'leaves the board and goes home'       : (),
    );
    return join '   ', $self->{board}->paint(mark => format_display($move)), @effects ? join ', ', @effects : ();
}

# The display form of an entry of the log.
sub display {
    my (undef, $entry) = @_;
    return format_forfeit($entry->{roll}) if !defined $entry->{move};
    my ($places) = parse_move($entry->{move});
    return format_display({ %{$entry}, %{$places} });
}

sub event {
    my ($self, $entry) = @_;
    my $who = $self->_who($entry->{side});
    if (!defined $entry->{move}) {
        return $entry->{roll} ? "$who rolled $entry->{roll} and could not move." : "$who rolled nothing and lost the turn.";
    }
    my %remark = (home => 'home', captures => 'a capture', rosette => 'a rosette and another roll');
    return join(', ', "$who played " . $self->display($entry), @remark{ grep { $entry->{$_} } sort keys %remark }) . q{.};
}

sub opening_events {
    my ($self) = @_;
    my $board  = Game::RoyalUr::Terminal::Board->new(unicode => $self->{terminal}->unicode);
    my @throws = map { $board->dice(@{$_}) . q{ } . marked($_) } @{ $self->{game}->opening } or return;
    my @events;
    while (my ($light, $dark) = splice @throws, 0, 2) {
        push @events, "To see who starts, light threw $light and dark $dark" . (@throws ? ': a tie, again.' : q{.});
    }
    return (@events, ucfirst($self->{game}->first) . ' moves first.');
}

1;
