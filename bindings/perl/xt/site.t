# The example site, on loopback, with workers that were forked after it was loaded.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use File::Temp;
use Game::Schnapsen::Card qw(name_of);
use HTTP::Tiny;
use IO::Socket::INET;
use JSON::PP qw(decode_json);
use POSIX ();
use Test::More;
use Time::HiRes qw(sleep);
use UrTest;

my $folder = File::Temp->newdir;
my $port   = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 1)->sockport;
my $server = fork // BAIL_OUT("cannot fork: $!");
if (!$server) {
    local @ENV{qw(GAMES UR_CACHE_DIR PERL5LIB)} = ("$folder/games", "$folder/cache", join q{:}, grep { !ref } @INC);
    open STDERR, '>', "$folder/log" or POSIX::_exit(1);
    exec qw(starman --preload-app --workers 3 --listen), "127.0.0.1:$port", 'examples/site/app.psgi' or POSIX::_exit(1);
}
END { local $? = 0; kill QUIT => $server and waitpid $server, 0 if $server }

# Each request has a connection of its own, so that any worker may get it.
my $client = HTTP::Tiny->new(keep_alive => 0, max_redirect => 0, no_proxy => ['127.0.0.1']);
my $sent   = q{};

sub request {
    my ($path, $fields) = @_;
    my $url      = "http://127.0.0.1:$port$path";
    my $response = $fields ? $client->post_form($url, $fields) : $client->get($url);
    $sent .= $response->{content} // q{};
    return $response;
}

sub begin { my ($kind, $player) = @_; return request("/$kind", { player => $player })->{headers}{location} }
sub seen  { my ($path) = @_; return decode_json(request("$path.json")->{content}) }

sub seed_of {
    my ($path) = @_;
    return (slurp("$folder$path.json") =~ /seed ([0-9a-f]+)/)[0];
}

for (1 .. 300) { request(q{/})->{status} == 599 ? sleep 0.1 : last }
like(request(q{/})->{content}, qr/value="expert".*value="sampler:3"/s, 'the front page offers both games') or BAIL_OUT(slurp("$folder/log"));

for ([ ur => 'expert', qr/<svg/, qr/luck/i ], [ schnapsen => 'sampler:1', qr/face down/, qr/won the match/ ]) {
    my ($kind, $player, $picture, $ending) = @{$_};
    subtest $kind => sub {
        my $path = begin($kind, $player);
        like(request($path)->{content}, $picture, 'has a picture');
        is(request($path, { ply => seen($path)->{ply}, move => 'lead <b>' })->{status}, 422, 'refuses what is no move');
        my %statuses;
        for (1 .. 1000) {
            last if seen($path)->{result};
            my $page = request($path)->{content};
            my %last = ($page =~ /name="(ply|move)" value="([^"]*)"/g);
            $statuses{ request($path, \%last)->{status} }++;
            last if keys %statuses > 1 || !$statuses{303};
        }
        is_deeply([ keys %statuses ], [303], 'is played to its end by its buttons');
        like(request($path)->{content}, $ending, 'and says how it went');
        my $seed = seed_of($path);
        ok(index($sent, $_) < 0, 'without giving away its seed') for $seed, pack 'H*', $seed;

        $path = begin($kind, $player);
        request($path, { ply => seen($path)->{ply}, resign => 1 });
        like(seen($path)->{result}{winner}, qr/\A(?:dark|p2)\z/, 'can be resigned');
        my %seeds = map { seed_of(begin($kind, $player)) => 1 } 1 .. 12;
        is(scalar keys %seeds, 12, 'gets a fresh seed from every worker');
    };
}

subtest 'a move that is sent six times at once is made once' => sub {
    my $path = begin(schnapsen => 'sampler:3');
    my $view = seen($path);
    my %move = (ply => $view->{ply}, move => 'lead ' . name_of($view->{hand}[0]));
    my @senders = map { (fork // BAIL_OUT("cannot fork: $!")) || POSIX::_exit(request($path, \%move)->{status} % 100) } 1 .. 6;
    is(join(q{ }, sort map { waitpid($_, 0) && $? >> 8 } @senders), '3 9 9 9 9 9', 'with 303, and five times 409');
};

subtest 'what a visitor may not have' => sub {
    is(request('/ur', { player => $_ })->{status}, 400, $_) for 'perfect', "network,file=$folder/log", 'expectimax:30';
    is(request('/schnapsen', { player => 'sampler:3,depth=6' })->{status}, 400, 'a slow sampler');
    like(request('/ur', { player => '<script>' })->{content}, qr/&lt;script&gt;/, 'a name stays text');
    is(request($_)->{status}, 404, $_) for '/games/0123', '/games/../log', '/ur';
};

ok(!-e "$folder/cache", 'nothing was solved');
unlike(slurp("$folder/log"), qr/ line \d/, 'and nothing warned');

done_testing;
