package Installed;

# Finds a libroyalur that is already built: one that `make install` installed, or an unpacked release archive.

use 5.014;
use strict;
use warnings;

use Cargo;
use File::Basename qw(dirname);
use File::Glob     qw(bsd_glob);
use File::Spec;
use RustCrates;

# Each of these two gives the folder of the `headers`, the static `library`, and the linker's `flags` for it.
sub under {
    my ($given) = @_;
    my $prefix = File::Spec->rel2abs($given =~ s{\A (~[^/]*)}{(bsd_glob($1))[0] // $1}erx);
    die "ROYALUR_PREFIX is a folder, but $given is a file; unpack it first.\n" if -f $prefix;
    my ($package_file) = grep {-f} map {"$_/pkgconfig/royalur.pc"} map { ($_, folders_in($_)) } map {"$prefix/$_"} qw(lib lib64);
    die "ROYALUR_PREFIX is $given, which has no lib/pkgconfig/royalur.pc.\n" if !$package_file;
    return described_by($package_file, "$prefix/include");
}

# Undef if pkg-config is absent, or knows of none.
sub by_pkg_config {
    my ($folder, $headers) = map { pkg_config_variable($_) } qw(pcfiledir includedir);
    return $folder && $headers ? described_by("$folder/royalur.pc", $headers) : undef;
}

sub pkg_config_variable {
    my ($name) = @_;
    my ($lines, $succeeded) = Cargo::output_of(qw(pkg-config --silence-errors), "--variable=$name", 'royalur');
    return $succeeded && @{$lines} ? $lines->[0] =~ s/\s+\z//r =~ s/\\(.)/$1/gr : q{};
}

sub folders_in {
    my ($folder) = @_;
    opendir my $entries, $folder or return;
    return map {"$folder/$_"} sort grep { !/\A[.]/ } readdir $entries;
}

sub described_by {
    my ($package_file, $headers) = @_;
    my $folder = dirname(dirname($package_file));
    my ($library) = grep {-f} map {"$folder/$_"} qw(libroyalur.a royalur.lib);
    die "Game::RoyalUr links the static libroyalur, which is not in $folder.\n" if !$library;
    if (my ($missing) = missing_from($headers)) {
        die "The libroyalur in $folder is too old, or the small one: its headers lack $missing.\n";
    }
    my ($flags) = RustCrates::slurp($package_file) =~ /^Libs[.]private: *(.*?)\r?$/m;
    return { headers => $headers, library => $library, flags => $flags // q{} };
}

# The library's functions that the XS calls, and these headers do not declare.
sub missing_from {
    my ($headers) = @_;
    my $names_in = sub { map { RustCrates::slurp($_) =~ /\b(ur_\w+)/g } grep {-f} @_ };
    my %declared = map { $_ => 1 } $names_in->(map {"$headers/$_.h"} qw(royalur schnapsen));
    return grep { !$declared{$_} } $names_in->(glob 'xs/*');
}

# Copies the library and its headers here, since make is poor at paths with spaces.
sub copy_here {
    my ($installed, $library, $flags, $headers) = @_;
    RustCrates::write_file($library,       RustCrates::slurp($installed->{library}));
    RustCrates::write_file($flags,         "$installed->{flags}\n");
    RustCrates::write_file("$headers/$_.h", RustCrates::slurp("$installed->{headers}/$_.h")) for qw(royalur schnapsen);
    return;
}

1;
