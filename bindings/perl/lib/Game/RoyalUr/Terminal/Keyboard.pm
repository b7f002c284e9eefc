package Game::RoyalUr::Terminal::Keyboard;

# Turns characters into named keys for Game::RoyalUr::Terminal. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Errno qw(EINTR);

our $VERSION = '0.02';

# If nothing follows an escape within this time, it was the key itself and began no sequence.
use constant ESCAPE_SECONDS => 0.05;

my %SEQUENCE = (A    => 'up',  B    => 'down',  C    => 'right', D    => 'left', Z => 'backtab');
my %NAMED    = ("\t" => 'tab', "\r" => 'enter', "\n" => 'enter', q{ } => 'space');

sub is_tty {
    my ($handle) = @_;
    local $@ = q{};
    return eval { !tied *{$handle} && -t $handle } ? 1 : 0;    ## no critic (ProhibitInteractiveTest)
}

# A Windows console sends no sequences for its arrow keys, and `select` there serves only sockets.
sub can_read {
    my ($handle) = @_;
    local $@ = q{};
    return $^O ne 'MSWin32' && is_tty($handle) && eval { require Term::ReadKey; 1 };
}

# Reads from `source`, which is code, or else from the terminal `tty`, whose line editing is off while this object lives.
sub new {
    my ($class, %from) = @_;
    my $self = bless { %from, unread => [], process => $$ }, $class;
    $self->take_terminal;
    return $self;
}

sub take_terminal {
    my ($self) = @_;
    Term::ReadKey::ReadMode('cbreak', $self->{tty}) if $self->{tty};
    return;
}

sub DESTROY {
    my ($self) = @_;
    Term::ReadKey::ReadMode('restore', $self->{tty}) if $self->{tty} && $self->{process} == $$;
    return;
}

# The name of a special key, else its character; undef for Ctrl-C, Ctrl-D and the end of input.
sub key {
    my ($self) = @_;
    my $character = $self->_character // return undef;
    return undef                               if $character eq "\cC" || $character eq "\cD";
    return $NAMED{$character} // lc $character if $character ne "\e";

    my $next = $self->_character(ESCAPE_SECONDS) // return 'escape';
    if ($next ne '[' && $next ne 'O') {
        push @{ $self->{unread} }, $next;
        return 'escape';
    }
    while (defined($next = $self->_character(ESCAPE_SECONDS))) {
        return $SEQUENCE{$next} // 'unknown' if $next !~ /[0-9;]/;
    }
    return 'unknown';
}

sub _character {
    my ($self, $timeout) = @_;
    return shift @{ $self->{unread} } if @{ $self->{unread} };
    return scalar $self->{source}->() if $self->{source};
    if ($timeout) {
        vec(my $readable = q{}, fileno $self->{tty}, 1) = 1;
        return undef if select($readable, undef, undef, $timeout) < 1;
    }
    require POSIX;
    my ($count, $byte);
    do { $count = POSIX::read(fileno $self->{tty}, $byte, 1) } while !defined $count && $! == EINTR;
    return $count && $count > 0 ? $byte : undef;
}

1;
