use 5.014;
use strict;
use warnings;
use lib 'inc';

use Cargo;
use Config;
use ExtUtils::MakeMaker;
use File::Spec;
use Installed;
use Metadata;
use RustCrates;

# The library is the one named, or else is built by cargo, or else is the one that pkg-config knows.
my $installed = length $ENV{ROYALUR_PREFIX} ? Installed::under($ENV{ROYALUR_PREFIX}) : undef;
my $cargo     = $installed                  ? undef                                  : eval { Cargo::find() };
if (!$installed && !$cargo) {
    chomp(my $why = $@);
    $installed = Installed::by_pkg_config() // die "$why Without Rust, set ROYALUR_PREFIX to an unpacked release archive.\n";
}

my $root   = RustCrates::root();
my $target = File::Spec->rel2abs($ENV{CARGO_TARGET_DIR} || "$root/target");

my ($library, $flags, $copied_headers) = ("libroyalur$Config{lib_ext}", 'libroyalur.flags', 'libroyalur.include');
my $headers = $installed ? $copied_headers : "$root/include";
if ($installed) {
    say "Linking $installed->{library}";
    Installed::copy_here($installed, $library, $flags, $headers);
}
elsif (-d $copied_headers) {
    # What an earlier run copied would pass for a fresh build.
    unlink $library, glob "$copied_headers/*";
    rmdir $copied_headers;
}

my @glue = grep { -f } 'RoyalUr.xs', 'typemap', glob('xs/*'), glob("$headers/*.h");

WriteMakefile(
    NAME             => 'Game::RoyalUr',
    VERSION_FROM     => 'lib/Game/RoyalUr.pm',
    ABSTRACT_FROM    => 'lib/Game/RoyalUr.pm',
    AUTHOR           => 'The royalur developers',
    LICENSE          => 'mit',
    MIN_PERL_VERSION => '5.014',
    EXE_FILES        => [ glob 'bin/*' ],
    INC              => "-I$headers",
    MYEXTLIB         => $library,

    # The library's symbols stay inside, where no other copy of it in the process can capture them.
    dynamic_lib => { OTHERLDFLAGS => $^O eq 'linux' ? '-Wl,--exclude-libs,ALL -Wl,--gc-sections' : q{} },
    depend      => { 'RoyalUr.c' => "@glue" },
    clean       => { FILES       => "$library $flags $copied_headers" },
    META_MERGE  => Metadata::merged(),
);

# Which system libraries it needs is known only once cargo has built it, so the linker reads them from a file.
sub MY::const_loadlibs {
    my ($make) = @_;
    $make->{LDLOADLIBS} = join q{ }, "\@$flags", $make->{LDLOADLIBS} // ();
    return $make->MM::const_loadlibs;
}

# The sources are listed, so that `sudo make install` after `make` has no need of cargo.
sub MY::postamble {
    my ($make) = @_;
    return q{} if $installed;
    my $sources = join q{ }, map {"$root/$_"} 'Cargo.toml', 'Cargo.lock', grep { !/\s/ } RustCrates::files();
    my ($build, $command, $folder) = map { $make->quote_literal($_) } 'Cargo::build(@ARGV)', $cargo, $target;
    return <<"MAKE";
RUST_SOURCES = $sources

\$(RUST_SOURCES) :

\$(MYEXTLIB) : \$(RUST_SOURCES)
\t\$(PERLRUN) -Iinc -MCargo -e $build $command $folder \$(MYEXTLIB) $flags
MAKE
}

# The tarball's MANIFEST is written as it is packed, since it also lists the crates.
sub MY::distdir {
    return <<'MAKE';
create_distdir :
	$(RM_RF) $(DISTVNAME)
	$(PERLRUN) -Iinc -MDistribution -e "Distribution::pack_into(shift)" $(DISTVNAME)

distdir : create_distdir distmeta
	$(NOECHO) $(NOOP)
MAKE
}
