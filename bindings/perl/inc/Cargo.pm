package Cargo;

# Builds libroyalur with Rust's cargo, which alone knows what the library is called here and what it needs.

use 5.014;
use strict;
use warnings;

use Config;
use File::Copy qw(copy);
use File::Spec;
use JSON::PP qw(decode_json);
use RustCrates;
use version;

# The path of a cargo that is new enough.
sub find {
    my ($needed) = RustCrates::slurp(RustCrates::root() . '/Cargo.toml') =~ /^ rust-version \s* = \s* "([\d.]+)"/mx;
    my $need     = "Game::RoyalUr is built with Rust's cargo $needed or later";
    my ($cargo)  = grep { -f && -x } map { File::Spec->catfile($_, "cargo$Config{_exe}") } File::Spec->path;
    die "$need, which is not on the PATH (see https://rustup.rs).\n" if !$cargo;

    my $found = about($cargo)->{release} // die "$need, but $cargo does not run (see https://rustup.rs).\n";
    die "$need, but $cargo is $found (try `rustup update`).\n" if version->parse("v$found") < version->parse("v$needed");
    return $cargo;
}

# Its `release` and its `host`.
sub about {
    my ($cargo) = @_;
    my ($lines) = output_of($cargo, '-vV');
    return { map { (/^ (release): \s ([\d.]+) /x, /^ (host): \s (\S+) /x) } @{$lines} };
}

# Copies the static library to $library, and writes the linker's flags for it to $flags.
sub build {
    my ($cargo, $target_folder, $library, $flags) = @_;

    # Otherwise MinGW would need the winapi crate's own copies of the system's libraries.
    local $ENV{WINAPI_NO_BUNDLED_LIBRARIES} = 1;
    my ($lines, $succeeded) = output_of(
        $cargo, qw(rustc --release --locked --package ur-ffi --crate-type staticlib --message-format json),
        '--manifest-path', RustCrates::root() . '/Cargo.toml',
        '--target-dir',    $target_folder, target_options($cargo), qw(-- --print native-static-libs),
    );
    my @reports = map  { decode_json($_) } grep {/^[{]/} @{$lines};
    my @said    = grep {defined} map { $_->{message} } @reports;
    binmode STDERR, ':encoding(UTF-8)';
    print {*STDERR} map { $_->{rendered} } grep { $_->{level} ne 'note' } @said;
    die "cargo could not build libroyalur.\n" if !$succeeded;

    my ($built)  = map { @{ $_->{filenames} // [] } } grep { $_->{target} && $_->{target}{name} eq 'royalur' } @reports;
    my ($needed) = map { $_->{message} =~ /^native-static-libs: (.*)/ } @said;
    die "cargo did not say what it built, or what that needs.\n" if !$built || !defined $needed;
    RustCrates::write_file($flags, "$needed\n");
    copy($built, $library) or die "cannot copy $built: $!\n";
    return;
}

# Strawberry Perl links with GCC, while Rust on Windows usually builds for Microsoft's linker.
sub target_options {
    my ($cargo) = @_;
    return if $^O ne 'MSWin32' || !$Config{gccversion} || $ENV{CARGO_BUILD_TARGET};
    return ('--target', about($cargo)->{host} =~ s/-msvc\z/-gnu/r);
}

# The lines that a command prints, and whether it succeeded.
sub output_of {
    my @command = @_;
    no warnings 'exec';    ## no critic (ProhibitNoWarnings)
    open my $pipe, q{-|}, @command or return ([], 0);
    my @lines = <$pipe>;
    return (\@lines, close $pipe);
}

1;
