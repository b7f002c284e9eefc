package Game::RoyalUr::Terminal::Board;

# Draws the board and the dice for Game::RoyalUr::Terminal. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Engine            qw(:all);
use Game::RoyalUr::Terminal::Display qw(painted);
use Game::RoyalUr::XS                ();

our $VERSION = '0.03';

my $ENGINE = 'Game::RoyalUr::Engine';
my %SIDE   = (light => SIDE_LIGHT, dark => SIDE_DARK);
my %OTHER  = (light => 'dark',     dark => 'light');

# Each glyph in ASCII and in Unicode, and a colour that shows on light and dark backgrounds.
my %GLYPH = (
    light    => [ 'O',  "\x{25CF}", '1;38;5;214' ],
    dark     => [ q{@}, "\x{25CB}", '1;38;5;33' ],
    rosette  => [ q{*}, "\x{2726}", '38;5;167' ],
    marked   => [ q{^}, "\x{25B2}", '1' ],
    unmarked => [ q{.}, "\x{25B3}", '38;5;244' ],
    wall     => [ q{|}, "\x{2502}", '38;5;137' ],
);
my %COLOUR = (title => '1;38;5;220', border => '38;5;137', faint => '38;5;244', mark => '1;38;5;35', note => '38;5;202');

# The line above row 3, 2 and 1, and the one below: a letter for each corner, and a space where there is none.
my @BORDERS = ('atttb atb', 'lxxxxtxxr', 'lxxxxuxxr', 'cuuud cud');
my %CORNER;
@CORNER{qw(a b c d t u l r x)} = map {chr} 0x256D, 0x256E, 0x2570, 0x256F, 0x252C, 0x2534, 0x251C, 0x2524, 0x253C;

sub new {
    my ($class, %style) = @_;
    return bless {%style}, $class;
}

sub paint {
    my ($self, $colour, $text) = @_;
    return $self->{colour} ? painted($text, $COLOUR{$colour} // $colour) : $text;
}

sub glyph {
    my ($self, $name) = @_;
    my ($ascii, $unicode, $colour) = @{ $GLYPH{$name} };
    return $self->paint($colour, $self->{unicode} ? $unicode : $ascii);
}

sub dice {
    my ($self, @faces) = @_;
    return join q{ }, map { $self->glyph($_ ? 'marked' : 'unmarked') } @faces;
}

# The board of a game, or with a move, as it would be after it.
sub lines {
    my ($self, $game, $move) = @_;
    my $marked  = $move ? _outcome($game, $move) : _last_moved($game);
    my $letters = $self->paint(faint => '      ' . join q{ } x 5, 'a' .. 'h');
    return (
        $self->_tray($game, 'dark', $marked),
        $letters,
        (map { ($self->_border($BORDERS[ 2 - $_ ]), $self->_row($game, $_, $marked)) } reverse 0 .. ROWS - 1),
        $self->_border($BORDERS[-1]),
        $self->_tray($game, 'light', $marked),
    );
}

# Marks are kept by square, or by side and tray, as [LEFT, SIDE or undef, RIGHT].
sub _last_moved {
    my ($game) = @_;
    my %square = map { $_->{side} => $_->{move} =~ s/.*-//r } grep { defined $_->{move} } @{ $game->log };
    my @there  = grep { $square{$_} ne 'home' && ($game->at($square{$_}) // q{}) eq $_ } keys %square;
    return { map { $square{$_} => [ '_', $_, '_' ] } @there };
}

sub _outcome {
    my ($game, $move) = @_;
    my $side = $move->side // $game->side;
    my ($from, $to) = map { /\A(?:hand|home)\z/ ? "$side $_" : $_ } $move->from, $move->to;
    my %marked = ($from => [ '[', undef, ']' ], $to => [ '(', $side, ')' ]);
    $marked{"$OTHER{$side} hand"} = [ '<', $OTHER{$side}, '>' ] if $move->captures;
    return \%marked;
}

sub _piece {
    my ($self, $left, $side, $right) = @_;
    my ($before, $after) = map { $_ eq q{ } ? $_ : $self->paint(mark => $_) } $left, $right;
    return $before . ($side ? $self->glyph($side) : q{ }) . $after;
}

sub _tray {
    my ($self, $game, $side, $marked) = @_;
    my @trays;
    for my $tray (qw(hand home)) {
        my $mark   = $marked->{"$side $tray"};
        my $count  = $game->$tray($side) - ($mark && !$mark->[1] ? 1 : 0);
        my @pieces = ((map { $self->glyph($side) } 1 .. $count), $mark ? $self->_piece(@{$mark}) : ());
        push @trays, "$tray " . (@pieces ? "@pieces" : $self->paint(faint => 'none'));
    }
    return sprintf '    %-5s  %s   %s', $side, @trays;
}

sub _border {
    my ($self, $corners) = @_;
    my $dashes = ($self->{unicode} ? "\x{2500}" : q{-}) x 5;
    my @parts;
    for my $run (split / /, $corners) {
        push @parts, join $dashes, map { $self->{unicode} ? $CORNER{$_} : q{+} } split //, $run;
    }
    return '    ' . $self->paint(border => join q{ } x 11, @parts);
}

sub _row {
    my ($self, $game, $row, $marked) = @_;
    my $line = '  ' . $self->paint(faint => $row + 1) . q{ };

    # Each file has a wall on its left if a square lies on either side. The file past the last has only that.
    for my $file (0 .. FILES) {
        my ($before, $cell) = map { $ENGINE->cell_of($_, $row) } $file - 1, $file;
        $line .= $before >= 0 || $cell >= 0 ? $self->glyph('wall') : q{ };
        last if $file == FILES;
        $line .= $cell >= 0 ? $self->_square($game, $cell, $marked) : q{ } x 5;
    }
    return $line;
}

sub _square {
    my ($self, $game, $cell, $marked) = @_;
    my $name  = $ENGINE->cell_name($cell);
    my $piece = $self->_piece(@{ $marked->{$name} // [ q{ }, $game->at($name), q{ } ] });
    return ($ENGINE->is_rosette($cell) ? $self->glyph('rosette') : q{ }) . "$piece ";
}

# The step at which a side comes to each square.
sub route_lines {
    my (undef, $route, $side) = @_;
    my $number = Game::RoyalUr::XS::route_number($route);
    my @lines  = "The $route route, as $side travels it:";
    for my $row (reverse 0 .. ROWS - 1) {
        my @cells = map { $ENGINE->cell_of($_, $row) } 0 .. FILES - 1;
        my @steps = map { $_ < 0 ? q{} : $ENGINE->route_step($number, $SIDE{$side}, $_) || q{.} } @cells;
        push @lines, sprintf '    %d  ' . '%4s  ' x FILES, $row + 1, @steps;
    }
    return @lines;
}

# The file and row from which a move begins. The hand lies in the gap of its side's row.
sub origin {
    my (undef, $move) = @_;
    return [ 4.5, $move->side eq 'light' ? 0 : ROWS - 1 ] if $move->from eq 'hand';
    return [ $ENGINE->file_of($move->from_cell), $ENGINE->row_of($move->from_cell) ];
}

1;
