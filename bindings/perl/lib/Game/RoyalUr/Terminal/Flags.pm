package Game::RoyalUr::Terminal::Flags;

# Reads the command line for both games' programs. Not for use outside the distribution.

use 5.014;
use strict;
use warnings;

use Exporter qw(import);
use Game::RoyalUr::Terminal::Display qw(printable put);
use Getopt::Long ();

our $VERSION = '0.03';

our @EXPORT_OK = qw(read_flags refuse);

# References to the flags, to the parser's complaints and to the words left over. The last two are safe to show.
sub read_flags {
    my ($words, @specifications) = @_;
    my (%flag, @complaints);
    local @ARGV = @{$words};
    local $SIG{__WARN__} = sub { push @complaints, lcfirst printable($_[0] =~ s/\n\z//r) };
    Getopt::Long::Parser->new(config => [qw(default no_ignore_case)])->getoptions(\%flag, @specifications);
    return (\%flag, \@complaints, [ map { printable($_) } @ARGV ]);
}

# Says why on the standard error, and gives the exit status.
sub refuse {
    my @text = @_;
    put(\*STDERR, @text);
    return 2;
}

1;
