package Game::RoyalUr::Terminal::Picker;

# The methods of Game::RoyalUr::Terminal that choose by keys. They are described there.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Notation qw(format_move);
use Game::RoyalUr::Terminal::Board;
use Game::RoyalUr::Terminal::Keyboard;
use Game::RoyalUr::XS ();

our $VERSION = '0.03';

my %WHILE_PICKING = (u => 'undo', y => 'redo', n => 'new', r     => 'route');
my %AFTER_END     = (u => 'undo', y => 'redo', n => 'new', enter => 'new', q => 'quit', escape => 'quit');

sub _keyboard {
    my ($self) = @_;
    Game::RoyalUr::XS::croak_as('Game::RoyalUr::Terminal', 'reading keys needs a keysource, or a terminal and Term::ReadKey')
        if !Game::RoyalUr::Terminal::Keyboard::is_available(@{$self}{qw(keysource in)});
    return Game::RoyalUr::Terminal::Keyboard->new(map { $_ => $self->{$_} } qw(keysource in out));
}

# Ctrl-C and Ctrl-D count as the end of input.
sub _key_from {
    my ($keyboard) = @_;
    my $key = $keyboard->key // return undef;
    return $key eq 'interrupt' || $key eq 'eof' ? undef : lc $key;
}

# The cursor, which is back at 0 whenever the turn has changed.
sub _cursor {
    my ($self) = @_;
    my $turn = join q{ }, $self->{game}->ply, $self->{game}->position, $self->{game}->is_over;
    @{$self}{qw(cursor turn)} = (0, $turn) if $turn ne ($self->{turn} // q{});
    return $self->{cursor};
}

sub steer {
    my ($self, $key) = @_;
    my $cursor  = $self->_cursor;
    my @origins = map { Game::RoyalUr::Terminal::Board->origin($_) } $self->candidates or return $cursor;
    my @across  = sort { $origins[$a][0] <=> $origins[$b][0] || $origins[$a][1] <=> $origins[$b][1] } 0 .. $#origins;
    my @down    = sort { $origins[$b][1] <=> $origins[$a][1] || $origins[$a][0] <=> $origins[$b][0] } 0 .. $#origins;
    my %target  = (
        (map { $_ + 1 => $_ } 0 .. $#origins),
        (map { $_ => ($cursor - 1) % @origins } qw(backtab back_tab)),
        tab   => ($cursor + 1) % @origins,
        right => _after($cursor, @across),
        left  => _after($cursor, reverse @across),
        down  => _after($cursor, @down),
        up    => _after($cursor, reverse @down),
    );
    return $self->{cursor} = $target{ $key // q{} } // $cursor;
}

sub _after {
    my ($cursor, @order) = @_;
    my ($place) = grep { $order[$_] == $cursor } 0 .. $#order;
    return $order[ $place + 1 ] // $cursor;
}

sub pick {
    my ($self) = @_;
    my $keyboard = $self->{keys} // $self->_keyboard;
    my ($choice, $leaving);
    while (!defined $choice) {
        my $ended = !$self->candidates;
        $self->show($ended ? 'ended' : 'pick');
        my $key = _key_from($keyboard);
        delete $self->{note};
        return undef if !defined $key;
        if ($ended) {
            $choice = $AFTER_END{$key};
        }
        elsif ($key eq 'q' || $key eq 'escape') {
            $choice = 'quit' if $leaving++;
            $self->_note('Press q again to leave the game, or any other key to stay.') if !$choice;
        }
        else {
            $leaving = 0;
            if ($key eq q{?}) {
                $self->show('help');
                return undef if !defined _key_from($keyboard);
            }
            $choice = $self->_choice_of($key);
        }
    }
    return $choice;
}

sub _choice_of {
    my ($self, $key) = @_;
    return $WHILE_PICKING{$key} if $WHILE_PICKING{$key};
    my $cursor = $self->steer($key);
    return undef if $key ne 'enter' && $key ne q{ };
    $self->{cursor} = 0;
    return format_move(($self->candidates)[$cursor]);
}

1;
