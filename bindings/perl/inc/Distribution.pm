package Distribution;

# Lays out the folder that `make dist` packs: the Perl sources, and under rust/ a workspace of the crates alone.

use 5.014;
use strict;
use warnings;

use Cargo;
use Carp qw(croak);
use RustCrates;

sub pack_into {
    my ($folder) = @_;
    my $root     = RustCrates::root();
    my %source   = (
        LICENSE => -f 'LICENSE' ? 'LICENSE' : "$root/LICENSE",
        (map { $_ => $_ } qw(Changes Makefile.PL README RoyalUr.xs typemap), RustCrates::files_under(qw(bench bin examples inc lib t xs))),
        (map { ("rust/$_" => "$root/$_") } 'Cargo.lock', RustCrates::files()),
        (map { ('rust' . substr($_, length $root) => $_) } RustCrates::files_under("$root/include")),
    );
    my %content = map { $_ => RustCrates::slurp($source{$_}) } keys %source;
    $content{"rust/$_/Cargo.toml"} = RustCrates::manifest($_) for RustCrates::crates();
    $content{'rust/Cargo.toml'}    = workspace_manifest();
    $content{MANIFEST}             = join q{}, map {"$_\n"} sort 'MANIFEST', keys %content;

    RustCrates::write_file("$folder/$_", $content{$_}) for keys %content;
    chmod oct 755, glob "$folder/bin/*";
    prune_lock("$folder/rust/Cargo.toml");
    return;
}

sub workspace_manifest {
    my @crates  = RustCrates::crates();
    my $members = join ', ', map {qq{"$_"}} @crates;
    my $toml    = RustCrates::slurp(RustCrates::root() . '/Cargo.toml');
    $toml = join q{}, grep { !/\A \[ profile[.](?:dev|small|test) /x } RustCrates::sections($toml);
    $toml =~ s/^ members \s* = \s* \[ [^]]* \] /members = [$members]/mx;
    $toml =~ s/^ (?:default-members|exclude) \s* = \s* \[ [^]]* \] \n//gmx;
    $toml =~ s/^[#].*\n//gm;
    return $toml;
}

# The build is --locked, which refuses a lock file that lists crates that are no longer needed.
sub prune_lock {
    my ($manifest) = @_;
    my @update = (Cargo::find(), qw(update --quiet --workspace --manifest-path), $manifest);
    system(@update, '--offline') == 0 or system(@update) == 0 or croak 'cargo could not prune the lock file';
    return;
}

1;
