package Game::Schnapsen::Terminal::Picker;

# The methods of Game::Schnapsen::Terminal that choose by keys. They are described there.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Terminal::Display qw(redraw);
use Game::RoyalUr::Terminal::Keyboard;

our $VERSION = '0.04';

use constant { SCREEN_COLUMNS => 80, SCREEN_ROWS => 24 };

# In the order in which they are offered: a key, its kind of move, and how that is named.
my @OFFERS      = ([qw(x exchange exchange)], [qw(c close close)], [qw(m marriage marriage)], [ qw(o claim), 'claim 66' ], [qw(d draw draw)]);
my %KIND_OF_KEY = map { @{$_}[ 0, 1 ] } @OFFERS;
my %STEP        = (left => -1, up      => -1, back_tab => -1, right     => 1, down => 1, tab => 1);
my %END         = (home => 0,  page_up => 0,  end      => -1, page_down => -1);
my %STOPS       = map { $_ => 1 } qw(q interrupt eof);

sub keys_available {
    my ($self) = @_;
    return Game::RoyalUr::Terminal::Keyboard::is_available($self->keysource, $self->_in);
}

sub _keyboard {
    my ($self) = @_;
    return $self->{keys} if $self->{keys};
    my $keysource = $self->keys_available ? $self->keysource : sub {undef};
    return Game::RoyalUr::Terminal::Keyboard->new(keysource => $keysource, in => $self->_in, out => $self->_out, pending => $self->pending);
}

sub enter_raw {
    my ($self) = @_;
    return undef if !$self->keys_available;
    $self->{keys} = $self->_keyboard;
    return $self;
}

sub leave_raw {
    my ($self) = @_;
    undef $self->{keys};
    return $self;
}

sub raw {
    my ($self) = @_;
    return $self->{keys} ? 1 : 0;
}

sub read_key {
    my ($self) = @_;
    my $key = $self->_keyboard->key // return undef;
    return $key eq 'unknown' ? 'escape' : $key;
}

sub clear {
    my ($self) = @_;
    redraw($self->_out) if $self->interactive;
    return $self;
}

sub pick_help {
    return [
        'arrows or tab choose a card, and enter or space plays it',
        'x exchange   c close   m marriage   o claim 66   d draw',
        't types the moves from now on, and q leaves the match',
    ];
}

sub pick_move {
    my ($self, $seat) = @_;
    my @legal = @{ $self->_game->legal($seat) } or return undef;
    my @plays = sort { $a->{card} <=> $b->{card} } grep { $_->{card} } @legal;
    my ($cursor, @notes) = (0);
    $self->{quit} = 0;
    until ($self->quit) {
        $self->_show_frame($seat, $plays[$cursor], splice @notes);
        my $key = lc($self->read_key // 'eof');
        last if $STOPS{$key};
        return $self->_type_from_now_on($seat) if $key eq 't';

        # Only a pending draw has no card to play.
        return $plays[$cursor] // $legal[-1] if $key eq 'enter' || $key eq q{ };
        if (@plays && (exists $STEP{$key} || exists $END{$key})) {
            $cursor = ($END{$key} // $cursor + $STEP{$key}) % @plays;
            next;
        }
        (my $move, @notes) = $self->_answer_to($key, $seat, @legal);
        return $move if $move;
    }
    $self->{quit} = 1;
    return undef;
}

sub _type_from_now_on {
    my ($self, $seat) = @_;
    $self->leave_raw->picking(0);
    return $self->typed_move($seat);
}

# The move that a letter makes, or else undef and the notes to show.
sub _answer_to {
    my ($self, $key, $seat, @legal) = @_;
    return (undef, @{ $self->pick_help }) if $key eq q{?};
    my $kind  = $KIND_OF_KEY{$key} // return (undef, 'that key does nothing here');
    my @moves = grep { $_->{kind} eq $kind } @legal;
    return (undef, 'you cannot ' . ($kind eq 'marriage' ? 'declare a marriage' : $kind) . ' here') if !@moves;
    return $moves[0]                                                                               if @moves == 1;

    $self->say_to('  in which suit? ', join ' or ', map { $_->{suit} } @moves);
    my $suit = $self->read_key // 'eof';
    $self->{quit} = 1 if $STOPS{ lc $suit };
    my ($marriage) = grep { $_->{suit} eq uc $suit } @moves;
    return ($marriage, 'you do not hold that marriage');
}

sub _show_frame {
    my ($self, $seat, $play, @notes) = @_;
    my %is_offered = map { $_ => 1 } @{ $self->options($seat) };
    my @offers     = map {"$_->[0] $_->[2]"} grep { $is_offered{ $_->[1] } } @OFFERS;
    my @under      = (
        $play   ? $self->card_line($seat, $play->{card}) : (),
        @offers ? 'also: ' . join('   ', @offers)        : (),
        @notes,
        ($self->is_human($self->other($seat)) ? "$seat: " : q{}) . ($play ? 'arrows choose a card  enter play it' : 'enter draw') . '  t type  ? help  q leave',
    );
    my @lines = (@{ $self->render($seat, { %{ $self->marks }, $play ? ($play->{card} => 'cursor') : () }) }, map {"  $_"} @under);
    return redraw($self->_out, _fitted($self->{told}, @lines)) if $self->interactive;
    $self->say_to($_) for @lines;
    return;
}

# What was told, and then the frame. Where they would not fit, the frame loses its gaps and the sentences share lines.
sub _fitted {
    my ($told, @frame) = @_;
    return (@{$told}, @frame) if @{$told} + @frame < SCREEN_ROWS;
    my @lines;
    for my $sentence (map { s/\A +//r =~ s/[.]?\z/./r } @{$told}) {
        my $has_room = @lines && length("$lines[-1] $sentence" =~ s/\e\[[0-9;]*m//gr) < SCREEN_COLUMNS;
        $has_room ? $lines[-1] .= " $sentence" : push @lines, $sentence;
    }
    return (@lines, grep {length} @frame);
}

1;
