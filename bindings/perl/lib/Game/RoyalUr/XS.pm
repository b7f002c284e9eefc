package Game::RoyalUr::XS;

# Loads the distribution's compiled part, and holds the few helpers that its classes share. Not for use outside it.

use 5.014;
use strict;
use warnings;

use Carp ();
use Exporter qw(import);
use XSLoader;

our $VERSION   = '0.03';
our @EXPORT_OK = qw(caution complain from_header is_a known_options made_or_reason options readers shown views);

XSLoader::load('Game::RoyalUr', $VERSION);

# A croak names the line of the user's program, however many of our own subs lie between.
$Carp::Internal{$_} = 1    ## no critic (ProhibitPackageVars)
    for 'Game::RoyalUr', (map {"Game::RoyalUr::$_"} qw(XS Bot Dice Engine Error Move Notation Result Rules Variant)),
    map {"Game::RoyalUr::Terminal$_"} q{}, qw(::Board ::Display ::Flags ::History ::Keyboard ::Options ::Picker ::Program ::Screen);

my %HEADER = header_constants();

# A constant of royalur.h, by its name without the UR_.
sub from_header {
    my ($name) = @_;
    return $HEADER{$name} // Carp::confess("xs/values.xs does not list UR_$name");
}

my ($last_message, $last_reason);

# Croaks with "PACKAGE: REASON". The compiled subs call this too.
sub croak_as {
    my ($package, $reason) = @_;
    ($last_message, $last_reason) = ("$package: $reason", $reason);
    Carp::croak($last_message);
}

# The same, in the name of the calling package.
sub complain {
    my ($reason) = @_;
    return croak_as(scalar caller, $reason);
}

# Warns in the same form, where a croak would stop a program that ran before.
sub carp_as {
    my ($package, $reason) = @_;
    ($last_message, $last_reason) = ("$package: $reason", $reason);
    Carp::carp($last_message);
    return;
}

sub caution {
    my ($reason) = @_;
    return carp_as(scalar caller, $reason);
}

# The REASON of a message that came from the latest croak_as or carp_as. Any other is its own reason.
sub reason_of {
    my ($exception) = @_;
    return defined $last_message && index($exception, $last_message) == 0 ? $last_reason : "$exception";
}

# What the code makes. If it croaks, undef, and in list context also the reason as characters.
sub made_or_reason {
    my ($code) = @_;
    local $@ = q{};
    my $made = eval { $code->() };
    return $made if $made || !wantarray;
    utf8::decode(my $reason = reason_of($@));
    return (undef, $reason);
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
    return _options_of(scalar caller, @pairs);
}

# The same, with a warning for each option that is not one of these names.
sub known_options {
    my ($names, @pairs) = @_;
    my $option  = _options_of(scalar caller, @pairs);
    my %unknown = %{$option};
    delete @unknown{ @{$names} };
    carp_as(scalar caller, "the option '$_' is ignored; the options are " . join ', ', @{$names}) for sort keys %unknown;
    return $option;
}

sub _options_of {
    my ($package, @pairs) = @_;
    return { %{ $pairs[0] } } if @pairs == 1 && ref $pairs[0] eq 'HASH';
    my $has_undefined_key = grep { $_ % 2 == 0 && !defined $pairs[$_] } 0 .. $#pairs;
    croak_as($package, 'options come as key-value pairs') if @pairs % 2 || $has_undefined_key;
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
        croak_as($class, "$name is read-only") if @_ > 1;
        return scalar $code->($_[0]);
    };
    return;
}

# Record text with this in its `[position]` line. The library writes that line in one spelling, and only if it must.
sub with_position {
    my ($text, $position) = @_;
    return $text =~ s/\A (.*\n.*\n) (?: \[position[ ].*\n )? /${1}[position $position]\n/xr;
}

# The constants that Engine and Notation both export.
sub position_faults {
    my $code = 0;
    return map { ("POS_$_" => $code++) } qw(OK NULL ROWS WIDTH LETTER GAP X SIDE COUNT FIELD LONG);
}

# Perl runs pending signal handlers between statements, so a long call into the library calls this now and then.
sub take_signals { return }

1;
