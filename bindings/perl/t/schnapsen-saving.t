# What a site needs of a match: records, views, first scores, the final claim and resigning.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Encode qw(encode);
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use JSON::PP;
use Storable qw(dclone);
use Test::More;
use UrTest;

my $S   = 'Game::Schnapsen';
my $BOT = Game::Schnapsen::Bot->new(level => 2);

sub game {
    my @more = @_;
    return $S->build(variant => 'schnapsen', seed => "\0" x 32, dealer => 'p2', @more);
}

sub step {
    my ($game, $bot) = @_;
    return $game->apply($game->turn, ($bot // $BOT)->choose($game, $game->turn));
}

sub cards_in {
    my ($view) = @_;
    my @played = map { @{$_}{qw(lead follow)} } @{ $view->{tricks} };
    return grep {defined} @{$view}{qw(lead turn_up)}, @played, map { @{ $_ // [] } } @{$view}{qw(hand shown must_lead)};
}

for my $variant ($S->variants) {
    subtest "a match of $variant that is restored for every move" => sub {
        my $game = game(variant => $variant, final_claim => 1, scores => { p1 => 4, p2 => 3 });
        my ($record, @found, @expected, @leaked) = $game->to_record;
        until ($game->over) {
            my $restored = $S->from_record($record);
            push @found,    step($restored), $restored->view('p1');
            push @expected, step($game),     $game->view('p1');
            $record = $restored->to_record;

            my $view   = $game->view('p2');
            my %hidden = map { $_ => 1 } @{ $game->deal->talon }, @{ $game->deal->hand_of('p1')->cards };
            delete @hidden{ @{ $view->{shown} } };
            push @leaked, grep { $hidden{$_} } cards_in($view), map { $_->{card} // () } @{ $view->{legal} };
        }
        is_deeply(\@found, \@expected, 'goes as it would have');
        is("@leaked", q{}, 'and shows no hidden card');
    };
}

subtest 'a view' => sub {
    my $game = game(seed => 'a secret of thirty-two bytes....');
    my $view = $game->view('p1');
    is_deeply([ @{$view}{qw(seat hand legal other_hand_size shown)} ],
        [ 'p1', $game->deal->hand_of('p1')->cards, $game->legal('p1'), 5, [] ], q{has the seat's own things});
    delete @{$view}{qw(seat hand legal other_hand_size shown)};
    is_deeply($view, $game->state, 'and the state');
    unlike(encode_json($view) . $game->to_html('p1'), qr/secret|736563726574/, 'but no seed');
    is(scalar(() = $game->to_html('p2') =~ /face down/g), 5, 'its picture hides the other hand');
    for my $method (qw(view to_html resign)) {
        croaks { $game->$method($_) } qr/a seat is p1 or p2.* at t/ for undef, 'p3';
    }
};

subtest 'records' => sub {
    my $game = game();
    step($game) for 1 .. 5;
    my $text = $game->to_record;
    is($S->from_record($_)->to_record, $text, 'are read however they were saved')
        for uc $text =~ s/\n/ \r\n/gr, "\x{feff}$text", encode('UTF-16', $text);
    my $json = JSON::PP->new->canonical->convert_blessed;
    is($json->encode($S->from_record("${text}p1 claim\n" =~ s/p1 claim/p3 claim/r)), '{"code":"bad_record","message":"line 11: bad seat \"p3\": use p1 or p2"}', 'a fault');
    is($S->from_record($_)->code, 'bad_record', 'junk') for undef, "\0\x{263a}", [], "[rules finkel]\n";
};

subtest 'first scores' => sub {
    is(game(scores => { p1 => 1, p2 => 7 })->to_win('p1'), 1, 'count');
    is(game(scores => { p1 => $_, p2 => 7 })->code, 'bad_scores', 'must be possible') for 0, 8, -1;
    croaks { game(scores => $_) } qr/scores are a hash/ for [ 1, 2 ], { p1 => 1 }, { p1 => 1.5, p2 => 1 }, { p1 => 1, p2 => 1, p3 => 1 };
};

subtest 'the final claim' => sub {
    my %claims;
    for my $final_claim (0, 1) {
        my $game = game(final_claim => $final_claim);
        until ($game->over) {
            my $kinds = join q{ }, map { $_->{kind} } $game->apply($game->turn, $game->legal($game->turn)->[-1]);
            $claims{$final_claim}++ if $kinds =~ /trick claim/;
        }
        is_deeply([ map { $_->final_claim } $game, dclone($game) ], [ ($final_claim) x 2 ], 'is kept');
    }
    is_deeply([ keys %claims ], [1], 'and made only if it is asked for');
};

subtest 'resigning' => sub {
    my $game = game();
    my $deal = $game->deal;
    step($game);
    my %result = (winner => 'p1', loser => 'p2', resigned => 'p2', scores => { p1 => 7, p2 => 7 }, deals => 1);
    is_deeply($game->resign('p2'), { kind => 'game_end', %result }, 'out of turn');
    for my $ended ($game, dclone($game), $S->from_record($game->to_record)) {
        is_deeply([ map { $ended->$_ } qw(result over turn) ],      [ \%result, 1, undef ], 'ends the match');
        is_deeply([ map { $ended->deal->$_ } qw(result over turn) ], [ undef,    1, undef ], 'and its deal');
    }
    is_deeply([ $game->legal('p1'), $BOT->choose($game, 'p1') ], [ [], undef ], 'leaves no move');
    is($_->code, 'game_over', 'and refuses any') for $game->resign('p1'), map { $_->apply(p1 => { kind => 'close' }) } $game, $deal;
};

subtest 'seeds and visitors' => sub {
    is(length $S->random_seed, 32, 'a seed');
    isnt($S->random_seed, $S->random_seed, 'is fresh');
    is(Game::Schnapsen::Bot->for_visitor('sampler:3')->player, 'sampler:3', 'a bot');
    like((Game::Schnapsen::Bot->for_visitor('sampler:3,depth=6'))[1], qr/\Abad player .* a visitor may not set [\w ,]+\z/, 'but no slow one');
};

done_testing;
