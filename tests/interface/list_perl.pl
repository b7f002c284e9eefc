# Lists the subs and exports of the documented modules under the current folder's lib/.
use v5.14;
use warnings;
use B qw(svref_2object);
use Symbol qw(qualify_to_ref);

for my $file (grep { !/XS[.]pm$/ } glob 'lib/Game/*.pm lib/Game/*/*.pm') {
    $file =~ s{^lib/}{};
    require $file;
    my $package = $file =~ s/[.]pm$//r =~ s{/}{::}gr;
    for my $name (grep {/^[[:alpha:]]\w*$/} keys %{ *{ qualify_to_ref("${package}::") }{HASH} }) {
        my $code = $package->can($name) or next;
        say "${package}::$name" if svref_2object($code)->GV->STASH->NAME eq $package;
    }
    say "$package exports $_" for map { @{ *{ qualify_to_ref($_, $package) }{ARRAY} // [] } } qw(EXPORT EXPORT_OK);
}
