use 5.014;
use strict;
use warnings;
use lib 'inc';

use Cargo;
use Config;
use ExtUtils::MakeMaker;
use File::Spec;
use RustCrates;

my $cargo = Cargo::find();
my $root = RustCrates::root();
my $target = File::Spec->rel2abs($ENV{CARGO_TARGET_DIR} || "$root/target");

my ($library, $flags) = ("libroyalur$Config{lib_ext}", 'libroyalur.flags');

my @glue = grep { -f } 'RoyalUr.xs', 'typemap', glob('xs/*'), glob("$root/include/*.h");

WriteMakefile(
    NAME             => 'Game::RoyalUr',
    VERSION_FROM     => 'lib/Game/RoyalUr.pm',
    ABSTRACT_FROM    => 'lib/Game/RoyalUr.pm',
    AUTHOR           => 'The royalur developers',
    LICENSE          => 'mit',
    MIN_PERL_VERSION => '5.014',
    EXE_FILES        => [ glob 'bin/*' ],
    INC              => "-I$root/include",
    MYEXTLIB         => $library,

    # The library's symbols stay inside, where no other copy of it in the process can capture them.
    dynamic_lib => { OTHERLDFLAGS => $^O eq 'linux' ? '-Wl,--exclude-libs,ALL -Wl,--gc-sections' : q{} },
    depend      => { 'RoyalUr.c' => "@glue" },
    clean       => { FILES       => "$library $flags" },
    META_MERGE  => { recommends  => { 'Term::ReadKey' => 0 }, no_index => { directory => [qw(bench rust)] } },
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
