package Game::RoyalUr::Terminal;

use 5.014;
use strict;
use warnings;

use parent 'Game::RoyalUr::Terminal::Picker';

use Digest::SHA qw(sha256);
use Storable    ();
use Time::HiRes ();
use Game::RoyalUr;
use Game::RoyalUr::Notation          qw(parse_move);
use Game::RoyalUr::Terminal::Display qw(printable put redraw);
use Game::RoyalUr::Terminal::Keyboard;
use Game::RoyalUr::Terminal::Options;
use Game::RoyalUr::Terminal::Screen;
use Game::RoyalUr::XS qw(complain from_header known_options shown);

our $VERSION = '0.03';

my $TOP       = from_header('CLASSIC_LEVELS');
my $MOVES_MAX = from_header('MOVES_MAX');

my %COMMAND = (
    undo   => \&_undo,
    redo   => sub { $_[0]->play_again },
    new    => \&_new_game,
    moves  => \&_list_plies,
    record => \&_record,
    level  => \&_set_level,
    route  => sub { $_[0]->route(!$_[0]->route) },
    help   => sub { $_[0]->_print_page(@{ $_[0]->help_lines }) },
);
my %SHORT = (u => 'undo', y => 'redo', n => 'new', r => 'route', q{?} => 'help', q => 'quit', exit => 'quit');

for my $name (Game::RoyalUr::Terminal::Options::names()) {
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    *{$name} = sub {
        my ($self, @value) = @_;
        $self->_set($name, @value) if @value;
        return $self->{$name};
    };
}

sub new {
    my ($class, @pairs) = @_;
    my $given = known_options([ Game::RoyalUr::Terminal::Options::names() ], @pairs);
    my $self  = bless Game::RoyalUr::Terminal::Options::complete($given), ref $class || $class;
    $self->{game} ? $self->_adopt($self->{game}) : $self->_begin;
    return $self;
}

sub run {
    my (undef, @words) = @_;
    require Game::RoyalUr::Terminal::Program;
    return Game::RoyalUr::Terminal::Program::run(@words);
}

sub options { return Game::RoyalUr::Terminal::Options::for_launcher() }

sub _set {
    my ($self, $name, $value) = @_;
    $self->{$name} = Game::RoyalUr::Terminal::Options::checked($name, $value);
    $self->{picking} &&= Game::RoyalUr::Terminal::Keyboard::is_available(@{$self}{qw(keysource in)});
    delete $self->{player}       if $name eq 'level';
    delete $self->{bot}          if $name eq 'level' || $name eq 'player';
    undef $self->{keys}          if $name eq 'keysource';
    $self->_adopt($value)        if $name eq 'game';
    $value->start($self->{game}) if $name eq 'history';
    return;
}

sub _adopt {
    my ($self, $game) = @_;
    $self->swap($game)->{events} = [];
    $self->{history}->start($game);
    return;
}

sub swap {
    my ($self, $game) = @_;
    @{$self}{qw(game cursor unshown_lost_turns note)} = (Game::RoyalUr::Terminal::Options::checked(game => $game), 0, [], undef);
    return $self;
}

sub _begin {
    my ($self) = @_;
    my $first = $self->{first} eq 'roll' ? undef : $self->{first};
    $self->_adopt(Game::RoyalUr->new(seed => $self->{seed}, rules => $self->{rules}, first => $first));

    # The game may have opened with lost turns. Each is shown with a pause once play starts.
    my ($screen, @lost) = ($self->_screen, @{ $self->{game}->log });
    push @{ $self->{events} }, $screen->opening_events, map { $screen->event($_) } @lost;
    $self->{unshown_lost_turns} = \@lost;
    return;
}

# ---- Showing

sub _screen {
    my ($self) = @_;
    return Game::RoyalUr::Terminal::Screen->new($self);
}

sub events {
    my ($self) = @_;
    return [ @{ $self->{events} } ];
}

sub help_lines { return [ Game::RoyalUr::Terminal::Screen::help() ] }

sub board_lines {
    my ($self, $move) = @_;
    return [ $self->_screen->board_lines($move) ];
}

sub screen {
    my ($self, $kind) = @_;
    $kind //= 'plain';
    complain('a screen is plain, pick, ended, wait or help, not ' . shown($kind))
        if $kind !~ /\A(?:plain|pick|ended|wait|help)\z/;
    my $move = $kind eq 'pick' ? ($self->candidates)[ $self->_cursor ] : undef;
    return [ $self->_screen->lines($kind, move => $move, note => $self->{note}, lost => $self->{lost}) ];
}

sub show {
    my ($self, $kind) = @_;
    my @lines = @{ $self->screen($kind) };
    $self->{interactive} ? redraw($self->{out}, @lines) : $self->_print(map {"$_\n"} @lines);
    return $self;
}

sub _print {
    my ($self, @parts) = @_;
    return put($self->{out}, @parts);
}

# Lines that the next screen must not wipe out before they are read.
sub _print_page {
    my ($self, @lines) = @_;
    $self->_print(map {"$_\n"} @lines);
    $self->{page_showing} = $self->{interactive};
    return;
}

sub _note {
    my ($self, $note) = @_;
    $self->{note} = $note;
    return 0;
}

# ---- Playing

sub start {
    my ($self) = @_;
    my $signal = $self->_play_until_signal;
    kill $signal, $$ if $signal && $signal ne 'INT';
    return 0;
}

# Returns the name of the signal, if one ended the play.
sub _play_until_signal {
    my ($self) = @_;
    my $play = sub {
        $self->{keys} = $self->_keyboard if $self->{picking};
        1 while $self->_advance;
    };
    my ($signal, $failure) = Game::RoyalUr::Terminal::Keyboard::guarded(\$self->{keys}, $play);
    delete $self->{note};
    $self->show if !$failure && ($self->{mode} eq 'watch' || $self->{game}->is_over);
    $self->_print($self->_save_failure_note, "\n") if defined $self->{record} && !$self->save($self->{record});
    die $failure if $failure;    ## no critic (RequireCarping)
    return $signal;
}

# One move of the program, or one input; false when it is time to leave.
sub _advance {
    my ($self) = @_;
    $self->_pause($_) for splice @{ $self->{unshown_lost_turns} };
    return $self->_program_moves if defined $self->{game}->roll && !$self->_is_person($self->{game}->side);
    return 0                     if $self->{mode} eq 'watch'    && !$self->{interactive};
    $self->person_turn;
    my $line = ($self->{picking} ? $self->pick : $self->_ask) // return 0;
    return !$self->command($line);
}

sub _is_person {
    my ($self, $side) = @_;
    return $self->{mode} eq 'hotseat' || ($self->{mode} eq 'bot' && $side eq $self->{side});
}

sub _program_moves {
    my ($self) = @_;
    my $bot = $self->{bot} //= Game::RoyalUr::Bot->new(player => $self->{player} // "level:$self->{level}");
    if (Game::RoyalUr::XS::bot_must_solve($bot, $self->{game})) {
        local $self->{note} = 'Solving the game. This happens once for each rule set, and takes a while.';
        $self->show('wait');
    }
    $self->_pause;
    $self->_play($bot->choose($self->{game}));
    return 1;
}

# Gives the person time to see the program's roll, or a lost turn.
sub _pause {
    my ($self, $lost) = @_;
    return if !$self->{picking} && !($self->{interactive} && $self->{mode} eq 'watch');
    local $self->{lost} = $lost;
    $self->show('wait');
    ($self->{sleeper} // \&Time::HiRes::sleep)->($self->{pace}) if $self->{pace} > 0;
    return;
}

sub _play {
    my ($self, $move) = @_;
    my $game = $self->{game};
    my $ply  = $game->ply;
    $game->play($move) // return $self->_note(ucfirst($game->error->message) . q{.});
    for my $entry (@{ Game::RoyalUr::XS::game_log($game, $ply) }) {
        push @{ $self->{events} }, $self->_screen->event($entry);
        $self->_pause($entry) if !defined $entry->{move};
    }
    return 0;
}

sub candidates {
    my ($self) = @_;
    return $self->{game}->legal;
}

sub save {
    my ($self, $file) = @_;
    local $@ = q{};
    my $saved = eval { Game::RoyalUr::XS::file_replace($file, $self->{game}->to_record); 1 };
    $self->{save_failure} = $saved ? undef : Game::RoyalUr::XS::reason_of($@);
    return $saved ? 1 : 0;
}

sub _save_failure_note {
    my ($self) = @_;
    return 'The game could not be written: ' . printable($self->{save_failure}) . q{.};
}

# ---- Typed play

sub _ask {
    my ($self) = @_;
    my ($game, $screen, $number) = ($self->{game}, $self->_screen, 0);
    $self->show if !delete $self->{page_showing};
    $self->_print(map { sprintf "    %d  %s\n", ++$number, $screen->preview($_) } $self->candidates);
    $self->_print(defined $game->roll ? $game->side . ' (' . $game->roll . ')> ' : '> ');
    local $/ = "\n";
    my $line = readline $self->{in};
    $self->_print("\n") if !$self->{interactive} || !defined $line;
    return $line;
}

sub command {
    my ($self, $typed) = @_;
    delete $self->{note};

    # The look-behind keeps the trimming fast on a long run of spaces.
    my $line = ($typed // q{}) =~ s/\A\s+//ar =~ s/(?<!\s)\s+\z//ar;
    return 0 if $line eq q{};
    my ($word, $rest) = $line =~ /\A(\S+)\s*(.*)\z/as;
    my $name = $SHORT{ lc $word } // lc $word;
    return 1 if $name eq 'quit' && $rest eq q{};
    my $takes_argument = $name eq 'record' || $name eq 'level';
    my $handler        = $rest eq q{} || $takes_argument ? $COMMAND{$name} : undef;
    $handler ? $self->$handler($rest) : $self->_typed_move($line);
    return 0;
}

sub _typed_move {
    my ($self, $line) = @_;
    return $self->_note('The game is over. Type new, undo or quit.') if $self->{game}->is_over;
    if ($line =~ /\A[1-$MOVES_MAX]\z/) {
        my @moves = $self->candidates;
        return $self->_play($moves[ $line - 1 ]) if $line <= @moves || !@moves;
        return $self->_note('There are only ' . @moves . ' moves to choose from.');
    }
    my ($places) = parse_move($line);
    return $self->_play($line) if $places;
    my $advice = 'A move is two places, like hand-b1 or a2-d2, or its number in the list.';
    return $self->_note(q{I do not know '} . printable($line) . "'. $advice");
}

sub _new_game {
    my ($self) = @_;
    $self->{seed} = sha256($self->{seed} . 'next');
    return $self->_begin;
}

sub _list_plies {
    my ($self) = @_;
    my $screen = $self->_screen;
    return $self->_print_page(map { '    ' . $screen->display($_) } @{ $self->{game}->log });
}

sub _record {
    my ($self, $file) = @_;
    return $self->_note('record wants the name of a file.') if $file eq q{};
    return $self->_note($self->_save_failure_note)          if !$self->save($file);
    push @{ $self->{events} }, 'The game is written to ' . printable($file) . q{.};
    return;
}

sub _set_level {
    my ($self, $level) = @_;
    return $self->_note("A level is a number from 1 to $TOP.") if $level !~ /\A[1-$TOP]\z/;
    $self->level($level + 0);
    push @{ $self->{events} }, "The program now plays at level $level.";
    return;
}

# ---- Going back and forward

sub person_turn {
    my ($self) = @_;
    my $game = $self->{game};
    $self->{history}->turn($game) if !$game->is_over && $self->_is_person($game->side);
    return $self;
}

sub take_back {
    my ($self) = @_;
    return $self->_step(undo => 'Taken back.', 'There is nothing to take back.');
}

sub play_again {
    my ($self) = @_;
    return $self->_step(redo => 'Played again.', 'There is nothing to play again.');
}

sub _step {
    my ($self, $direction, $event, $note) = @_;
    $self->{history}->record($self->{game}) if $self->{mode} ne 'watch';
    my $game = $self->{history}->$direction // return $self->_note($note);
    push @{ $self->swap($game)->{events} }, $event;
    return 1;
}

# The command, which unlike take_back changes the game itself, and reaches turns that the history never saw.
sub _undo {
    my ($self) = @_;
    my ($game, $history) = @{$self}{qw(game history)};
    my $resigned = $game->is_over && $game->result->how eq 'resign';
    my ($choice) = grep { defined $_->{move} && $self->_is_person($_->{side}) } reverse @{ $game->log };
    return $self->_note('There is nothing to take back.') if !$choice && !$resigned;
    my $undone = Storable::dclone($game);
    $history->record($game);
    $game->undo;
    $game->undo while !$resigned && $game->ply > $choice->{ply};
    _put_before($history, $game, $undone);
    push @{ $self->{events} }, 'Taken back.';
    return;
}

# Leaves the history at $game, with $undone and whatever followed it still to be played again.
sub _put_before {
    my ($history, $game, $undone) = @_;
    my @ahead = ($undone);
    push @ahead, $history->redo while $history->can_redo;
    my ($earlier) = reverse map { scalar $history->undo } @ahead;
    $history->start($game) if !$earlier;
    $history->turn($game);
    $history->record($_) for @ahead;
    $history->undo for @ahead;
    return;
}

1;

__END__

=head1 NAME

Game::RoyalUr::Terminal - play in a terminal

=head1 SYNOPSIS

    use Game::RoyalUr::Terminal;

    my $terminal = Game::RoyalUr::Terminal->new(mode => 'watch', level => 2, seed => 'any bytes', interactive => 0);
    $terminal->start;

=head1 DESCRIPTION

The game behind the program L<royalur>. In a terminal, with L<Term::ReadKey> installed, the arrow keys walk through the
possible moves and the board shows what each would do. Otherwise moves and commands are typed. C<?> lists both.

=head1 OPTIONS

Each option of C<new> is also an accessor, which changes it when given a value. A bad value croaks.

=over

=item mode, side

C<bot> (the default: a person, who plays C<side>, against the program), C<hotseat> (two people) or C<watch> (none).
C<side> is C<light> unless it is C<dark>.

=item level, player

The program's level, from 1 to 4 (the default); or in its place any player of L<Game::RoyalUr::Bot>.

=item rules, first, seed

As for L<Game::RoyalUr>. By default the rules are finkel, C<first> is C<roll>, and the seed is random.

=item game

A game to continue. Its rules and seed are then the defaults for the games after it.

=item in, out

The handles, by default STDIN and STDOUT. They may be tied. Output is UTF-8.

=item interactive, colour, unicode, picking

Whether to redraw the screen in place, by default if C<in> is a terminal; and, by default if so, whether to use colour (not if
C<NO_COLOR> is set), box-drawing characters, and keys in place of typed lines.

=item pace

The seconds for which the program's rolls and lost turns are shown while picking: 1 in a terminal, else 0.

=item route, record

Whether to number the steps under the board, and a file that gets the game when C<start> ends.

=item keysource, sleeper

Code that returns one character at a time (undef at the end) in place of the keyboard, and code that is called with the pace
in place of sleeping.

=item history

What undo and redo go through. It holds the game as it was at each of a person's last 200 choices, and answers C<can_undo>,
C<can_redo>, C<undo_count> and C<redo_count>. One of your own needs C<start(GAME)>, C<record(GAME)>, C<turn(GAME)>,
C<can_redo>, and C<undo> and C<redo>, which give a game or undef.

=back

=head1 METHODS

=over

=item new(OPTIONS), start

C<start> plays until the person leaves, presses Ctrl-C or runs out of input, and returns 0. However it ends, the terminal is
restored and the record is saved.

=item run(ARGUMENTS), options

Class methods for a launcher. C<run> is the whole program L<royalur>, and returns its status without exiting. On INT, TERM or
HUP it restores the terminal, and raises the signal again with its default action. C<options> describes the flags that are
worth offering, as an array reference of C<{name, type, help}>, with C<choices> for an C<enum>, and C<min> and C<max> for an C<int>.

=item command(LINE)

Obeys one typed line. True if it says to leave. C<undo>, or the key C<u>, returns the game to a person's last choice, even
one from before the terminal had it. C<redo>, or C<y>, goes forward again until another move is made.

=item take_back, play_again

Go one step back or forward in the history, and return 1, or 0 if there is none. C<game> is then a new object. A step is a
person's move and all that follows it up to the next choice.

=item person_turn, swap(GAME)

The first notes the game in the history if a person is to choose, as C<start> does before each prompt. The second goes on with
another game, keeping the events and the history. Both return the terminal.

=item candidates, steer(KEY), pick

The legal moves; moves the cursor among them by C<tab>, C<back_tab> (or C<backtab>), C<left>, C<right>, C<up>, C<down> or a digit,
and returns its index; reads keys until one makes a choice, and returns that as a line for C<command>, or undef at the end of
input.

=item board_lines(MOVE), screen(KIND), help_lines, events

Array references of lines: the board, optionally as it would be after a move; a whole screen of the kind C<plain> (the
default), C<pick>, C<ended>, C<wait> or C<help>; the help; and what has happened, oldest first.

=item show(KIND)

Prints a screen, and returns the terminal.

=item save(FILE)

Writes the game's record, and returns whether that worked. A failure leaves an older file as it was.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
