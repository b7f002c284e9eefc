use 5.014;
use strict;
use warnings;
use lib 't/lib';

use B qw(svref_2object);
use File::Temp;
use Pod::Checker;
use Symbol qw(qualify_to_ref);
use Test::More;
use UrTest;

# Marked in their sources as not for use outside the distribution.
my %PRIVATE = map { $_ => 1 } qw(Game::RoyalUr::bootstrap Game::Schnapsen::Card::packed Game::Schnapsen::Deal::core);

sub subs_of {
    my ($package) = @_;
    my $is_own = sub { my $code = $package->can($_[0]); $code && svref_2object($code)->GV->STASH->NAME eq $package };
    my @own    = grep { /\A(?:[a-z]\w*|TO_JSON)\z/ && $is_own->($_) } keys %{ *{ qualify_to_ref("${package}::") } };
    return (@own, map { subs_of($_) } @{ *{ qualify_to_ref('ISA', $package) }{ARRAY} // [] });
}

for my $file (grep { !/XS[.]pm\z/ } glob 'bin/* lib/Game/*.pm lib/Game/*/*.pm') {
    my $source  = slurp($file);
    my $checker = Pod::Checker->new(-quiet => 1);
    $checker->parse_from_file($file, \*STDERR);
    is($checker->num_errors + $checker->num_warnings, 0, "$file has good POD");
    like($source, qr/^=head1[ ]NAME$ .* ^=head1[ ]AUTHOR$ .* ^=head1[ ]LICENSE$/msx, 'with the usual sections');
    is(join(q{ }, grep { !-f 'lib/' . s{::}{/}gr . '.pm' } $source =~ /L<(?:[^|>]*[|])?(Game::[\w:]+)/g), q{}, 'and links that lead somewhere');

    my ($package) = $source =~ /\Apackage ([\w:]+);/ or next;
    require_ok($package);
    my ($pod) = $source =~ /^__END__$(.*)/ms;
    my @missing = grep { $pod !~ /\b$_\b/ && !$PRIVATE{"${package}::$_"} } subs_of($package);
    is("@missing", q{}, 'that names every sub');
}

# The keys that the POD lists for plain data are those that the code gives.
sub keys_in {
    my ($data) = @_;
    return map { keys_in($_) } @{$data} if ref $data eq 'ARRAY';
    return ref $data eq 'HASH' ? map { ($_, /\A(?:grades|candidates|squares)\z/ ? () : keys_in($data->{$_})) } keys %{$data} : ();
}

sub lists {
    my ($file, $item, $data) = @_;
    my ($block) = slurp($file) =~ /^=item[ ]\Q$item\E .*? \n\n ((?:[ ]{4}[^\n]+\n)+)/msx;
    my %listed = map { $_ => 1 } ($block =~ s/a1 => 'light'//r) =~ /(\w+)/g;
    return is_deeply(\%listed, { map { $_ => 1 } keys_in($data) }, "the keys of $item");
}

my $cache = File::Temp->newdir;
local $ENV{UR_CACHE_DIR} = "$cache";
my $game = scripted('4xx2/8/4xxl1 l 0 0 1 0', [ 0, 1, 1 ], rules => 'pieces=1');
$game->play('hand-d3');
my $playing = $game->state;
$game->play('g1-home');
lists('lib/Game/RoyalUr.pm', 'state', [ $playing, $game->state ]);
lists('lib/Game/RoyalUr.pm', 'review', $game->review);
lists('lib/Game/RoyalUr.pm', 'explain', scripted('4xx2/3l4/2l1xx2 l 5 0 7 0', [2])->explain);
lists('lib/Game/Schnapsen.pm', 'view', { map { $_ => 1 } keys %{ Game::Schnapsen->build(variant => 'schnapsen', seed => 'x' x 32)->state } });

done_testing;
