# Lists the exports and the documented subs of the modules under the current folder's lib/.
use v5.14;
use warnings;
use mro;
use B qw(svref_2object);
use Pod::Text;
use Symbol qw(qualify_to_ref);

for my $file (grep { !/XS[.]pm$/ } glob 'lib/Game/*.pm lib/Game/*/*.pm') {
    my $parser = Pod::Text->new;
    $parser->output_string(\my $manual);
    $parser->parse_file($file);

    $file =~ s{^lib/}{};
    require $file;
    my $package = $file =~ s/[.]pm$//r =~ s{/}{::}gr;
    for my $name ($manual =~ /\b([[:alpha:]]\w*)/g) {
        my $code = $package->can($name) or next;
        my $glob = svref_2object($code)->GV;
        say "${package}::$name" if $glob->NAME eq '__ANON__' || grep { $_ eq $glob->STASH->NAME } @{ mro::get_linear_isa($package) };
    }
    say "$package exports $_" for map { @{ *{ qualify_to_ref($_, $package) }{ARRAY} // [] } } qw(EXPORT EXPORT_OK);
}
