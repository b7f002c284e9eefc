package Game::RoyalUr::XS;

# Loads the distribution's compiled part, and holds the few manners that its classes share. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Carp ();
use Exporter qw(import);
use XSLoader;

our $VERSION   = '0.02';
our @EXPORT_OK = qw(complain is_a options readers shown views);

XSLoader::load('Game::RoyalUr', $VERSION);

# A croak names the line of the user's program, however many of our own subs lie between.
$Carp::Internal{$_} = 1    ## no critic (ProhibitPackageVars)
    for 'Game::RoyalUr', (map {"Game::RoyalUr::$_"} qw(XS Bot Dice Engine Error Move Notation Result Rules Variant)),
    map {"Game::RoyalUr::Terminal$_"} q{}, qw(::Board ::Keyboard ::Options ::Screen);

# Croaks with "PACKAGE: MESSAGE".
sub complain {
    my ($message) = @_;
    Carp::croak(caller() . ": $message");
}

# What a croak of ours said, without the package and the line.
sub reason_of {
    my ($croak) = @_;
    return $croak =~ s/\A Game::[\w:]+: [ ]//xr =~ s/[ ]at[ ] (?:(?![ ]at[ ]).)+ [ ]line[ ] [0-9]+ .* \z//xsr;
}

sub shown {
    my ($value) = @_;
    return defined $value ? "'$value'" : 'undef';
}

sub is_a {
    my ($value, $class) = @_;
    return ref $value && UNIVERSAL::isa($value, $class);    ## no critic (ProhibitUniversalIsa)
}

# Key-value pairs, or one hash reference of them, as a hash reference of the caller's own.
sub options {
    my @pairs = @_;
    return { %{ $pairs[0] } } if @pairs == 1 && ref $pairs[0] eq 'HASH';
    my $unnamed = @pairs % 2 || grep { $_ % 2 == 0 && !defined $pairs[$_] } 0 .. $#pairs;
    Carp::croak(caller() . ': options come as key-value pairs') if $unnamed;
    return {@pairs};
}

# Gives the calling class a read-only accessor for each of these keys of its hash.
sub readers {
    my @names = @_;
    for my $name (@names) {
        install_view(scalar caller, $name, sub { $_[0]{$name} });
    }
    return;
}

# The same for values that are worked out: pairs of a name and the code that does it.
sub views {
    my %code = @_;
    install_view(scalar caller, $_, $code{$_}) for keys %code;
    return;
}

sub install_view {
    my ($class, $name, $code) = @_;
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    *{"${class}::$name"} = sub {
        Carp::croak("$class: $name is read-only") if @_ > 1;
        return scalar $code->($_[0]);
    };
    return;
}

# The constants that Engine and Notation both export.
sub position_faults {
    my $code = 0;
    return map { ("POS_$_" => $code++) } qw(OK NULL ROWS WIDTH LETTER GAP X SIDE COUNT FIELD LONG);
}

# Perl runs pending signal handlers between statements, so a long call into the library calls this now and then.
sub take_signals { return }

1;
