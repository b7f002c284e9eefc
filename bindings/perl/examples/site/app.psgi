# A small site for both games. From this folder: GAMES=/tmp/games starman --listen 127.0.0.1:5000 --workers 4
#
# No game stays in memory. Each request restores one from its record, so any worker can serve it.
use 5.014;
use strict;
use warnings;

use File::Basename qw(dirname);
use lib dirname(__FILE__) . '/lib';

use Fcntl    qw(LOCK_EX);
use JSON::PP qw(decode_json);
use Path::Tiny;
use Plack::Request;
use Site::HTML qw(button escaped form list page);
use Site::Schnapsen;
use Site::Ur;

my $FOLDER = path($ENV{GAMES} // die "Set GAMES to the folder in which the games are to be kept.\n");
my %TABLE  = (ur => 'Site::Ur', schnapsen => 'Site::Schnapsen');
my $JSON   = JSON::PP->new->utf8->canonical->convert_blessed;

$FOLDER->mkpath({ mode => oct 700 });

sub answer {
    my ($status, $body) = @_;
    return [ $status, [ 'Content-Type' => 'application/json', 'Cache-Control' => 'no-store' ], [ $JSON->encode($body) ] ] if ref $body;
    utf8::encode($body);
    return [ $status, [ 'Content-Type' => 'text/html; charset=utf-8', 'Cache-Control' => 'no-store' ], [$body] ];
}

sub refusal {
    my ($status, $reason, $way_back) = @_;
    return answer($status, page('That did not work', '<p>' . escaped($reason) . qq{</p><p><a href="$way_back">Go back</a></p>}));
}

sub front_page {
    my $choice = sub {
        my ($kind) = @_;
        my $buttons = join q{ }, map { button(player => $_, $_) } $TABLE{$kind}->opponents;
        return '<h2>' . $TABLE{$kind}->title . '</h2>' . form("/$kind", "Play against $buttons");
    };
    return answer(200, page('Games', join q{}, map { $choice->($_) } qw(ur schnapsen)));
}

# The record holds the seed, so it never leaves the server. The news is what the next page must tell.
sub keep {
    my ($id, $kept, $table) = @_;
    $FOLDER->child("$id.json")->spew_raw($JSON->encode({ %{$kept}, record => $table->game->to_record, news => $table->{news} }));
    return [ 303, [ Location => "/games/$id" ], [] ];
}

sub begin {
    my ($kind, $player) = @_;
    my ($bot,  $reason) = $TABLE{$kind}->bot($player);
    return refusal(400, $reason, q{/}) if !$bot;
    my $table = $TABLE{$kind}->new;
    $table->let_play($bot);

    # Whoever knows the address can play, so it is drawn as a seed is.
    return keep(Game::RoyalUr->random_seed, { kind => $kind, player => $player }, $table);
}

sub restore {
    my ($id) = @_;
    my $kept = decode_json($FOLDER->child("$id.json")->slurp_raw);
    return ($TABLE{ $kept->{kind} }->new($kept->{record}), $kept);
}

sub show {
    my ($id,    $as_json) = @_;
    my ($table, $kept)    = restore($id);
    my $seen = $table->seen;
    return answer(200, $seen) if $as_json;
    my @buttons = ((map { button(move => @{$_}) } $table->choices), $seen->{result} ? () : button(resign => 1, 'Resign'));
    my $moves   = form("/games/$id", qq{<input type="hidden" name="ply" value="$seen->{ply}"> @buttons});
    return answer(200, page($table->title . " against $kept->{player}", $table->picture . $moves . list(@{ $kept->{news} }) . $table->story));
}

sub play {
    my ($id, $fields) = @_;

    # One worker at a time changes a game. The ply then tells a second click or an old tab from a new move.
    my $lock = $FOLDER->child("$id.lock")->opena;
    flock $lock, LOCK_EX or die "cannot lock a game: $!\n";
    my ($table, $kept) = restore($id);
    return refusal(409, 'The game has moved on since that page.', "/games/$id") if ($fields->{ply} // q{}) ne $table->seen->{ply};

    my $error = $fields->{resign} ? $table->resign : $table->play($fields->{move});
    return refusal(422, ucfirst($error->message) . q{.}, "/games/$id") if $error;
    $table->let_play(scalar $table->bot($kept->{player}));
    return keep($id, $kept, $table);
}

sub {
    my $request = Plack::Request->new(@_);
    return refusal(413, 'That is too much for a move.', q{/}) if ($request->content_length // 0) > 1000;
    my ($path, $is_post) = ($request->path_info, $request->method eq 'POST');
    my ($kind) = $path =~ m{\A / (ur|schnapsen) \z}x;
    my ($id, $as_json) = $path =~ m{\A /games/ ([0-9a-f]+) ([.]json)? \z}x;
    return front_page()                                       if $path eq q{/};
    return begin($kind, $request->body_parameters->{player}) if $kind && $is_post;
    return refusal(404, 'There is no such game.', q{/})       if !$id || !$FOLDER->child("$id.json")->exists;
    return $is_post ? play($id, $request->body_parameters) : show($id, $as_json);
};
