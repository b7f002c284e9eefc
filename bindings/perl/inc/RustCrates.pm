package RustCrates;

# Finds the Rust sources of libroyalur: the copy in a tarball, or else the checkout around this folder.

use 5.014;
use strict;
use warnings;

use Carp           qw(croak);
use File::Basename qw(dirname);
use File::Find     qw(find);
use File::Path     qw(make_path);

sub root { return -d 'rust' ? 'rust' : '../..' }

sub slurp {
    my ($path) = @_;
    open my $file, '<:raw', $path or croak "cannot read $path: $!";
    my $text = do { local $/ = undef; <$file> };
    close $file or croak "cannot read $path: $!";
    return $text;
}

sub write_file {
    my ($path, $content) = @_;
    make_path(dirname($path));
    open my $file, '>:raw', $path or croak "cannot write $path: $!";
    print {$file} $content or croak "cannot write $path: $!";
    close $file            or croak "cannot write $path: $!";
    return;
}

sub sections {
    my ($toml) = @_;
    return split /^(?=\[)/m, $toml;
}

# A crate's manifest without what only its tests need.
sub manifest {
    my ($crate) = @_;
    my $for_tests = qr/\A \[ (?: [^\n]* dev-dependencies | \[ (?:test|bench|example) \] )/x;
    return join q{}, grep { !/$for_tests/ } sections(slurp(root() . "/$crate/Cargo.toml"));
}

# ur-ffi and the crates of this workspace that it needs.
sub crates {
    my @crates = ('ur-ffi');
    my %seen;
    my @waiting = @crates;
    while (my $crate = shift @waiting) {
        my @needed = grep { !$seen{$_}++ } manifest($crate) =~ m{\b path \s* = \s* "[.][.]/([^"]+)"}gx;
        push @crates,  @needed;
        push @waiting, @needed;
    }
    return @crates;
}

# The files under these folders, without hidden ones.
sub files_under {
    my @folders = @_;
    my @files;
    find({ no_chdir => 1, wanted => sub { push @files, $_ if -f && !m{/[.][^/]*\z} } }, grep {-d} @folders);
    @files = sort @files;
    return @files;
}

# The files that build those crates, from the workspace's root.
sub files {
    my $root = root();
    my @files = map { substr $_, length "$root/" } files_under(map {"$root/$_"} crates());
    return grep { !m{\A [^/]+ / (?:tests|benches|examples|headers|install|small|target) /}x } @files;
}

1;
