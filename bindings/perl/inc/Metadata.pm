package Metadata;

# What META.json says beyond the name, the version and the licence.

use 5.014;
use strict;
use warnings;

use ExtUtils::MakeMaker;

sub merged {
    return {
        'meta-spec' => { version => 2 },
        keywords    => [qw(game ur schnapsen sixty-six bot)],
        provides    => { map { provided_by($_) } grep { !/XS[.]pm\z/ } glob 'lib/Game/*.pm lib/Game/*/*.pm' },
        no_index    => { directory => [qw(bench examples inc rust t)] },
        prereqs     => {
            configure => { requires => at_any_version(qw(ExtUtils::MakeMaker File::Copy File::Find File::Path File::Spec JSON::PP version)) },
            runtime   => {
                requires   => at_any_version(qw(Carp Digest::SHA Exporter Getopt::Long JSON::PP Scalar::Util Storable Time::HiRes XSLoader parent)),
                recommends => at_any_version('Term::ReadKey'),
            },
            test => { requires => at_any_version(qw(Encode File::Temp IPC::Open3 Pod::Checker Test::More)) },
        },
    };
}

sub provided_by {
    my ($file) = @_;
    my $package = $file =~ s{\Alib/|[.]pm\z}{}gr =~ s{/}{::}gr;
    return ($package => { file => $file, version => MM->parse_version($file) });
}

sub at_any_version {
    my @modules = @_;
    return { map { $_ => 0 } @modules };
}

1;
