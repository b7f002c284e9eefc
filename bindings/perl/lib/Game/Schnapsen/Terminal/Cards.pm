package Game::Schnapsen::Terminal::Cards;

# The methods of Game::Schnapsen::Terminal that draw and name cards. They are described there.

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Terminal::Display qw(allows_colour is_tty painted);
use Game::Schnapsen::Card            qw(id_of rank_of suit_of);

our $VERSION = '0.04';

use constant { ROWS => 7, INSIDE => 7 };

my %SYMBOL = (S => "\x{2660}", H => "\x{2665}", D => "\x{2666}", C => "\x{2663}");

# For each mark, in ASCII and in Unicode: the four corners, the top and bottom, and the sides.
my %FRAME = (
    none   => [ '++++-|', "\x{250C}\x{2510}\x{2514}\x{2518}\x{2500}\x{2502}" ],
    fresh  => [ '####=#', "\x{2554}\x{2557}\x{255A}\x{255D}\x{2550}\x{2551}" ],
    cursor => [ '++++=!', "\x{250F}\x{2513}\x{2517}\x{251B}\x{2501}\x{2503}" ],
);
my %MARK_COLOUR = (fresh => '1;32', cursor => '1;7');

sub paint {
    my ($self, $text, $code) = @_;
    return ($self->colour // (is_tty($self->_out) && allows_colour())) ? painted($text, $code) : $text;
}

sub _suit_text {
    my ($self, $suit) = @_;
    return $self->ascii ? $suit : $SYMBOL{$suit};
}

sub _colour_of {
    my ($card) = @_;
    return suit_of($card) =~ /[HD]/ ? 31 : 37;
}

sub rank_text {
    my (undef, $card) = @_;
    return rank_of($card) =~ s/T/10/r;
}

sub plain {
    my ($self, $card) = @_;
    return defined $card ? $self->rank_text($card) . $self->_suit_text(suit_of($card)) : q{-};
}

sub pretty {
    my ($self, $card) = @_;
    return defined $card ? $self->paint(rank_of($card) . $self->_suit_text(suit_of($card)), _colour_of($card)) : q{-};
}

sub card_art {
    my ($self, $card, $mark) = @_;
    my ($rank, $suit, $blank) = (rank_of($card), $self->_suit_text(suit_of($card)), q{ } x INSIDE);
    my @inside = (sprintf('%-*s', INSIDE, $rank), $blank, "   $suit   ", $blank, sprintf('%*s', INSIDE, $rank));
    return $self->_framed($mark, $MARK_COLOUR{ $mark // q{} } // _colour_of($card), @inside);
}

sub card_back {
    my ($self) = @_;
    my $row = ($self->ascii ? q{#} : "\x{2592}") x INSIDE;
    return $self->_framed(undef, 90, ($row) x (ROWS - 2));
}

sub _framed {
    my ($self, $mark, $colour, @inside) = @_;
    my $frame = ($FRAME{ $mark // q{} } // $FRAME{none})->[ $self->ascii ? 0 : 1 ];
    my ($top_left, $top_right, $bottom_left, $bottom_right, $edge, $side) = split //, $frame;
    my @rows = ($top_left . $edge x INSIDE . $top_right, (map {"$side$_$side"} @inside), $bottom_left . $edge x INSIDE . $bottom_right);
    return [ map { $self->paint($_, $colour) } @rows ];
}

sub fan {
    my ($self, $cards, $marks) = @_;
    my @rows = (q{}) x ROWS;
    for my $card (@{ $cards // [] }) {
        my $art = $self->card_art($card, ($marks // {})->{$card});
        $rows[$_] .= "$art->[$_] " for keys @rows;
    }
    return \@rows;
}

sub card_named {
    my (undef, $text, $cards) = @_;
    my $named = id_of(($text // q{}) =~ s/\s+//gr =~ s/\A10/T/r) // return undef;
    return (grep { $_ == $named } @{$cards}) ? $named : undef;
}

1;
