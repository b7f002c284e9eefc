package Game::RoyalUr::Terminal::Display;

# Writes to the screen for both games' terminals. Not for use outside the distribution.

use 5.014;
use strict;
use warnings;

use Exporter   qw(import);
use IO::Handle ();

our $VERSION = '0.03';

our @EXPORT_OK = qw(allows_colour has_utf8_layer is_tty painted printable put redraw);

sub is_tty {
    my ($handle) = @_;
    local $@ = q{};
    return eval { !tied *{$handle} && -t $handle } ? 1 : 0;    ## no critic (ProhibitInteractiveTest)
}

sub allows_colour { return length $ENV{NO_COLOR} ? 0 : 1 }

sub painted {
    my ($text, $code) = @_;
    return "\e[${code}m$text\e[0m";
}

# What was typed, as characters that are safe to show.
sub printable {
    my ($typed) = @_;
    utf8::decode($typed);
    return $typed =~ s/[\x00-\x08\x0a-\x1f\x7f]/?/gr;
}

sub has_utf8_layer {
    my ($out) = @_;
    return !tied *{$out} && grep { $_ eq 'utf8' } PerlIO::get_layers($out, output => 1);
}

# Prints characters at once, as UTF-8.
sub put {
    my ($out, @parts) = @_;
    my $text = join q{}, @parts;
    utf8::encode($text) if !has_utf8_layer($out);
    local ($\, $,) = (undef, undef);
    print {$out} $text;
    IO::Handle::flush($out) if !tied *{$out};
    return;
}

# Writes over the screen, which flickers less than clearing it first.
sub redraw {
    my ($out, @lines) = @_;
    return put($out, "\e[H", (map {"$_\e[K\n"} @lines), "\e[J");
}

1;
