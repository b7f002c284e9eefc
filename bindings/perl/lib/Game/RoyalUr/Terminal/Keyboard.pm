package Game::RoyalUr::Terminal::Keyboard;

# Turns characters into named keys for both games' terminals. Not for use outside the distribution.

use 5.014;
use strict;
use warnings;

use Errno qw(EINTR);
use Game::RoyalUr::Terminal::Display qw(is_tty put);

our $VERSION = '0.03';

# If nothing follows an escape within this time, it was the key itself and began no sequence.
use constant ESCAPE_SECONDS => 0.05;

# A sequence is known by its last letter, or by the number before its tilde.
my %SEQUENCE = (
    qw(A up  B down  C right  D left  H home  F end  Z back_tab),
    qw(1 home  7 home  4 end  8 end  5 page_up  6 page_down),
);
my %NAMED = ("\t" => 'tab', "\r" => 'enter', "\n" => 'enter', "\b" => 'backspace', "\x7f" => 'backspace', "\cC" => 'interrupt', "\cD" => 'eof');

# What a signal's handler dies with, to get out of whatever is waiting.
my $INTERRUPTED = \'interrupted';

# A Windows console sends no sequences for its arrow keys, and `select` there serves only sockets.
sub is_available {
    my ($keysource, $in) = @_;
    local $@ = q{};
    return $keysource || ($^O ne 'MSWin32' && is_tty($in) && eval { require Term::ReadKey; 1 }) ? 1 : 0;
}

# Reads what is `pending`, and then from the code `keysource`, or else from the terminal `in`. While it reads a terminal,
# line editing is off and the cursor on `out` is hidden.
sub new {
    my ($class, %from) = @_;
    my $self = bless { %from, process => $$ }, $class;
    $self->{pending} //= [];
    $self->_take_terminal(1);
    return $self;
}

sub DESTROY {
    my ($self) = @_;
    $self->_take_terminal(0) if $self->{process} == $$;
    return;
}

sub _take_terminal {
    my ($self, $taking) = @_;
    return if $self->{keysource};
    Term::ReadKey::ReadMode($taking ? 'cbreak' : 'restore', $self->{in});
    put($self->{out}, $taking ? "\e[?25l" : "\e[?25h") if is_tty($self->{out});
    return;
}

# Runs code that may keep a keyboard in the variable that $slot refers to, and lets that go however the code ends.
# Returns the name of the signal that ended it, and what else it died of.
sub guarded {
    my ($slot,   $code) = @_;
    my ($signal, $failure);
    local $@ = q{};
    eval {
        my $interrupt = sub { ($signal) = @_; die $INTERRUPTED };    ## no critic (RequireCarping)
        my %handler   = map { $_ => $interrupt } qw(INT TERM HUP);
        if ($^O ne 'MSWin32') {
            $handler{TSTP} = sub { ${$slot}->_take_terminal(0) if ${$slot}; kill STOP => $$ };
            $handler{CONT} = sub { ${$slot}->_take_terminal(1) if ${$slot} };
        }
        local @SIG{ keys %handler } = values %handler;
        $code->();
        undef ${$slot};
        1;
    } or $failure = $signal ? undef : $@;
    undef ${$slot};
    return ($signal, $failure);
}

# The name of a special key, else its character; undef at the end of input.
sub key {
    my ($self) = @_;
    my $character = $self->_character // return undef;
    return $NAMED{$character} // $character if $character ne "\e";

    my $next = $self->_character(ESCAPE_SECONDS) // return 'escape';
    if ($next ne '[' && $next ne 'O') {
        unshift @{ $self->{pending} }, $next;
        return 'escape';
    }
    my $numbers = q{};
    while (defined($next = $self->_character(ESCAPE_SECONDS))) {
        return $SEQUENCE{ $next eq q{~} ? $numbers =~ s/;.*//r : $next } // 'unknown' if $next !~ /[0-9;]/;
        $numbers .= $next;
    }
    return 'unknown';
}

sub _character {
    my ($self, $timeout) = @_;
    return shift @{ $self->{pending} }   if @{ $self->{pending} };
    return scalar $self->{keysource}->() if $self->{keysource};
    if ($timeout) {
        vec(my $readable = q{}, fileno $self->{in}, 1) = 1;
        return undef if select($readable, undef, undef, $timeout) < 1;
    }
    require POSIX;
    my ($count, $byte);
    do { $count = POSIX::read(fileno $self->{in}, $byte, 1) } while !defined $count && $! == EINTR;
    return $count && $count > 0 ? $byte : undef;
}

1;
