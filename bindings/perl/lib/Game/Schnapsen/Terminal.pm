package Game::Schnapsen::Terminal;

use 5.014;
use strict;
use warnings;

use parent map {"Game::Schnapsen::Terminal::$_"} qw(Cards Screen Picker);

use Game::RoyalUr::Terminal::Display qw(has_utf8_layer is_tty put);
use Game::RoyalUr::Terminal::Keyboard;
use Game::RoyalUr::XS qw(complain known_options readers shown views);
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use Game::Schnapsen::Terminal::Program;
use IO::Handle ();

our $VERSION = '0.04';

my @FIXED   = qw(variant mode seat level in out ascii colour keysource);
my @OPTIONS = (@FIXED, qw(game interactive picking pending marks));

# No single letter claims, since a false claim loses the deal.
my %KIND_OF_WORD = (x => 'exchange', c => 'close', d => 'draw', out => 'claim', 66 => 'claim', map { $_ => $_ } qw(exchange close draw claim));
my %ASKS_FOR_HELP = map { $_ => 1 } qw(? h help);

readers(@FIXED, qw(interactive quit));
views(
    _in   => sub { $_[0]{in}   // \*STDIN },
    _out  => sub { $_[0]{out}  // \*STDOUT },
    _seat => sub { $_[0]{seat} // 'p1' },
    _game => sub { $_[0]{game} // complain('there is no match yet; give it a game, or call play') },
);

for my $name (qw(game picking marks)) {
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    *{$name} = sub {
        my ($self, @value) = @_;
        ($self->{$name}) = @value if @value;
        return $self->{$name};
    };
}

# A keyboard that is in use holds the same array.
sub pending {
    my ($self, @characters) = @_;
    @{ $self->{pending} } = @{ $characters[0] // [] } if @characters;
    return $self->{pending};
}

sub new {
    my ($class, @pairs) = @_;
    my $given = known_options(\@OPTIONS, @pairs);
    my $self  = bless { (map { $_ => $given->{$_} } @OPTIONS), quit => 0, told => [] }, ref $class || $class;
    complain('a seat is p1 or p2, not ' . shown($self->seat)) if $self->_seat !~ /\Ap[12]\z/;
    $self->{interactive} //= is_tty($self->_out);
    $self->{picking}     //= $self->keys_available;
    $self->{pending}     //= [];
    $self->{marks}       //= {};
    if (!tied *{ $self->_out }) {
        IO::Handle::autoflush($self->_out, 1);
        binmode $self->_out, ':encoding(UTF-8)' if !$self->ascii && !has_utf8_layer($self->_out);
    }
    return $self;
}

sub run {
    my ($class, @words) = @_;
    return Game::Schnapsen::Terminal::Program::run($class, @words);
}

sub other {
    my @arguments = @_;
    return Game::Schnapsen::other(@arguments);
}

# ---- Printing and reading

sub say_to {
    my ($self, @parts) = @_;
    put($self->_out, @parts, "\n");
    return $self;
}

sub tell {    ## no critic (ProhibitBuiltinHomonyms)
    my ($self, $text) = @_;
    push @{ $self->{told} }, $text;
    return $self->say_to($text);
}

sub show {
    my ($self, $seat) = @_;
    $self->say_to($_) for @{ $self->render($seat) };
    return $self;
}

sub ask {
    my ($self, $prompt) = @_;
    put($self->_out, $prompt // q{});
    local $/ = "\n";
    my $line = readline($self->_in) // return undef;
    return $line =~ s/\r?\n\z//r;
}

sub announce {
    my ($self, $event) = @_;
    my $kind = $event->{kind} // q{};
    $self->tell(q{  } . $self->_who($event->{winner}) . ' take it.') if $kind eq 'trick';
    $self->tell($self->deal_result_line($event))                     if $kind eq 'deal_end';
    $self->say_to                                                    if $kind eq 'deal';
    return $self;
}

# ---- Moves

sub is_human {
    my ($self, $seat) = @_;
    my $mode = $self->mode // 'bot';
    return $mode eq 'hotseat' || ($mode ne 'watch' && $seat eq $self->_seat) ? 1 : 0;
}

sub options {
    my ($self, @seat) = @_;
    return Game::Schnapsen::Terminal::Program::for_launcher() if !ref $self || !@seat;
    my %seen;
    return [ grep { !$seen{$_}++ } map { $_->{kind} } @{ $self->_game->legal(@seat) } ];
}

sub bot_move {
    my ($self, $seat) = @_;
    return ($self->{bot} //= Game::Schnapsen::Bot->new(level => $self->level // 2))->choose($self->_game, $seat);
}

sub human_move {
    my ($self, $seat) = @_;
    my $was_raw = $self->raw;
    $self->picking(0) if $self->picking && !$self->enter_raw;
    return $self->typed_move($seat) if !$self->picking;
    my $move = $self->pick_move($seat);
    $self->leave_raw if !$was_raw;
    return $move;
}

sub typed_move {
    my ($self, $seat) = @_;
    my @legal = @{ $self->_game->legal($seat) } or return undef;
    while (defined(my $line = $self->show($seat)->ask('> '))) {
        my ($move, @replies) = $self->_typed(lc join(q{ }, split q{ }, $line), $seat, @legal);
        return $move if $move;
        $self->say_to($_) for @replies;
    }
    return undef;
}

# The move that a line makes, or else undef and the replies.
sub _typed {
    my ($self, $line, $seat, @legal) = @_;
    my $may = 'You may: ' . join ', ', sort @{ $self->options($seat) };
    return (undef, $may, 'A card such as AH or 10S, m and a suit to marry, x to exchange, c to close, d to draw, out to claim 66.')
        if $ASKS_FOR_HELP{$line};
    my %play      = map  { $_->{card} => $_ } grep { $_->{card} } @legal;
    my @marriages = grep { $_->{suit} } @legal;
    my $card      = $self->card_named($line, [ keys %play ]);
    return $play{$card} if $card;
    if (@marriages && $line =~ /\Am[ ]?([shdc])\z/) {
        my $suit = uc $1;
        my ($marriage) = grep { $_->{suit} eq $suit } @marriages;
        return ($marriage, 'You do not hold that marriage.');
    }
    my ($move) = grep { $_->{kind} eq ($KIND_OF_WORD{$line} // q{}) } @legal;
    return ($move, "I did not follow that. $may. Type ? for help.");
}

sub remember {
    my ($self, $seat, $held) = @_;
    $self->marks({ map { $_ => 'fresh' } grep { !$held->{$_} } $self->_hand($seat) });
    return $self;
}

sub _hand {
    my ($self, $seat) = @_;
    return @{ $self->_game->deal->hand_of($seat)->cards };
}

# ---- Playing

sub play {
    my ($self, @pairs) = @_;
    my $option = known_options([qw(seed variant dealer)], @pairs);
    my $game   = Game::Schnapsen->build(
        variant => $option->{variant} // $self->variant // 'schnapsen',
        seed    => $option->{seed} // Game::Schnapsen->random_seed,
        dealer  => $option->{dealer},
    );
    if ($game->isa('Game::Schnapsen::Error')) {
        $self->say_to('Cannot start: ', $game->message);
        return $game;
    }
    @{$self}{qw(game quit told marks)} = ($game, 0, [], {});
    $self->picking && ($self->mode // q{}) ne 'watch' ? $self->_play_with_keys : $self->_play_moves;
    $self->say_to;
    $self->say_to($self->result_line) if $game->over;
    return $game;
}

# Ctrl-C is one more way to leave. Any other signal takes its course once the terminal is restored.
sub _play_with_keys {
    my ($self) = @_;
    my ($signal, $failure) = Game::RoyalUr::Terminal::Keyboard::guarded(\$self->{keys}, sub { $self->enter_raw; $self->_play_moves });
    die $failure if $failure;    ## no critic (RequireCarping)
    $self->{quit} = 1 if $signal;
    kill $signal, $$ if $signal && $signal ne 'INT';
    return;
}

sub _play_moves {
    my ($self) = @_;
    my ($game, $you) = ($self->game, $self->_seat);
    my %held = map { $_ => 1 } $self->_hand($you);
    while (my $seat = $game->turn) {
        my $is_human = $self->is_human($seat);
        my $move     = ($is_human ? $self->human_move($seat) : $self->bot_move($seat)) // return;
        $is_human ? $self->{told} = [] : $self->tell($self->describe($move, $seat));

        # A drawn card stays marked until its seat next moves, and a new deal's cards are not marked.
        %held = map { $_ => 1 } $self->_hand($you) if $seat eq $you;
        my @events = $game->apply($seat, $move);
        complain('the move was refused: ' . $events[0]->message) if ref $events[0] ne 'HASH';
        $self->announce($_) for @events;
        %held = map { $_ => 1 } $self->_hand($you) if $events[-1]{kind} eq 'deal';
        $self->remember($you, \%held);
    }
    return;
}

1;

__END__

=encoding UTF-8

=head1 NAME

Game::Schnapsen::Terminal - play Schnapsen or Sixty-Six in a terminal

=head1 SYNOPSIS

    use Game::Schnapsen::Terminal;

    my $terminal = Game::Schnapsen::Terminal->new(variant => 'sixtysix', mode => 'watch', ascii => 1);
    my $match    = $terminal->play(seed => 'x' x 32);
    print $match->to_win($match->winner), " to go\n";    # 0 to go

=head1 DESCRIPTION

The game behind the program L<schnapsen>, which lists the keys and the typed moves. In a terminal, with L<Term::ReadKey>
installed, cards are picked with the arrow keys. A L<card|Game::Schnapsen::Card> is its id, and LINES is an array reference
of lines.

=head1 OPTIONS

Each option of C<new> is also an accessor. Only C<game>, C<picking>, C<pending> and C<marks> can be set.

=over

=item variant, mode, seat, level

C<schnapsen> by default; C<bot> (the default: a person against the program), C<hotseat> (two people) or C<watch> (none); the
seat that is called "you", by default C<p1>; and the program's level, by default 2. These accessors, and the next four, give
undef for an option that was left out.

=item in, out, ascii, colour

The handles, by default STDIN and STDOUT; whether to use letters for suits and plain frames; and whether to use colour, by
default if C<out> is a terminal and C<NO_COLOR> is unset or empty. C<new> turns on autoflush for C<out>, and UTF-8 unless C<ascii>.

=item game

The match. C<play> sets it.

=item interactive, picking

Whether to redraw the screen in place, by default if C<out> is a terminal; and whether to use keys in place of typed lines,
by default if they are available.

=item keysource, pending

Code that returns one character at a time (undef at the end) in place of the keyboard, and an array reference of characters
to be read first.

=item marks

A hash reference from cards to C<fresh> or C<cursor>, which changes their frames.

=back

=head1 METHODS

=head2 Playing

=over

=item new(OPTIONS), play(seed => BYTES, variant => NAME, dealer => SEAT)

C<play> plays a new match until it is over or a person stops, and returns it. By default the seed is random and C<p1> deals.
If the match cannot be built, it prints why and returns the error. However it ends, the terminal is restored.

=item run(ARGUMENTS), options

Class methods for a launcher. C<run> is the whole program L<schnapsen>, and returns its status without exiting. C<options>
describes the flags that are worth offering, as in L<Game::RoyalUr::Terminal>.

=item is_human(SEAT), options(SEAT), other(SEAT)

1 or 0; an array reference of the kinds of move that the seat has; and, as a function, its opponent.

=item bot_move(SEAT), human_move(SEAT), pick_move(SEAT), typed_move(SEAT)

One of the seat's legal moves, not yet made, or undef if there is none or the person stops. C<human_move> picks if it can,
and otherwise turns C<picking> off and reads a typed line.

=item quit

True once the person has stopped at the keys.

=back

=head2 Cards

=over

=item pretty(CARD), plain(CARD), rank_text(CARD)

A name such as C<T♦> in its suit's colour; one such as C<10♦> without colour; and that rank. The first two give C<-> for undef.

=item card_art(CARD, MARK), card_back, fan(CARDS, MARKS)

Seven LINES: one card, the back of one, and an array reference of cards side by side. The marks are optional.

=item card_named(TEXT, CARDS)

The one of these cards that the text names, in any case and spacing, with C<T> or C<10> for a ten; else undef.

=item paint(TEXT, CODE)

The text in the colour of this SGR code, if colour is on.

=item remember(SEAT, HELD)

Sets C<marks> to C<fresh> for each card in the seat's hand that is not true in the hash reference HELD.

=back

=head2 Words

=over

=item score_line, table_lines(SEAT), hand_lines(SEAT, MARKS), render(SEAT, MARKS), show(SEAT)

The score as one string; LINES for the table, for the hand, and for all three; and the last printed. By default SEAT is
C<seat>, and MARKS are C<marks>.

=item describe(MOVE, SEAT), card_line(SEAT, CARD), deal_result_line(RESULT), result_line

Sentences: what a seat did, what playing a card would do, and how a deal and the match ended. The last is empty until the end.

=item say_to(PARTS), tell(TEXT), announce(EVENT), clear

Print a line; print one that stays above the picker until the person's next move; tell who took a trick or a deal; and clear
an interactive screen.

=item ask(PROMPT)

Prints the prompt, and returns one line without its end, or undef at the end of input.

=back

=head2 Keys

=over

=item keys_available, enter_raw, leave_raw, raw

1 with a C<keysource>, or with a terminal and Term::ReadKey, else 0; start and stop reading single keys, returning the
terminal, or undef if that cannot start; and whether they are being read.

=item read_key

A character, undef at the end, or one of C<up down left right home end page_up page_down enter tab back_tab backspace escape
interrupt eof>.

=item pick_help

LINES that explain the keys.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
