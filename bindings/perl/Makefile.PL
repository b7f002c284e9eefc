use 5.014;
use strict;
use warnings;
use lib 'inc';

use ExtUtils::MakeMaker;
use File::Spec;
use RustCrates;

my $cargo = RustCrates::cargo()
    or die "Game::RoyalUr is built with Rust's cargo, which is not on the PATH (see https://rustup.rs).\n";
my $root = RustCrates::root();
my $target = File::Spec->rel2abs($ENV{CARGO_TARGET_DIR} || "$root/target");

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
    MYEXTLIB         => 'libroyalur.a',
    LIBS             => ['-lpthread -ldl -lm'],

    # The library's symbols stay inside, where no other copy of it in the process can capture them.
    dynamic_lib => { OTHERLDFLAGS => $^O eq 'linux' ? '-Wl,--exclude-libs,ALL -Wl,--gc-sections' : q{} },
    depend      => { 'RoyalUr.c' => "@glue" },
    clean       => { FILES       => 'libroyalur.a' },
    META_MERGE  => { recommends  => { 'Term::ReadKey' => 0 }, no_index => { directory => [qw(bench rust)] } },
);

# The sources are listed, so that `sudo make install` after `make` has no need of cargo.
sub MY::postamble {
    my ($make) = @_;
    my $sources = join q{ }, map {"$root/$_"} 'Cargo.toml', 'Cargo.lock', grep { !/\s/ } RustCrates::files();
    my ($command, $folder) = map { $make->quote_literal($_) } $cargo, $target;
    return <<"MAKE";
RUST_SOURCES = $sources

\$(RUST_SOURCES) :

\$(MYEXTLIB) : \$(RUST_SOURCES)
\t$command build --release --locked -p ur-ffi --manifest-path $root/Cargo.toml --target-dir $folder
\t\$(CP) $folder/release/libroyalur.a \$(MYEXTLIB)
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
