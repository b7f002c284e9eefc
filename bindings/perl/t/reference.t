# The recorded outputs of Game::RoyalUr 0.01, where they lie beside the checkout.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use JSON::PP;
use Test::More;
use Game::RoyalUr;
use Game::RoyalUr::Dice     qw(:all);
use Game::RoyalUr::Notation qw(:all);
use UrTest;

my $folder = '../../../shared/reference/perl-0.01';
plan skip_all => "the reference outputs are not at $folder" if !-d $folder;

my $ENGINE = 'Game::RoyalUr::Engine';

sub board {
    my ($case) = @_;
    return $ENGINE->new(position => $case->{position})->set_ply($case->{ply} // 0);
}

sub fields {
    my ($object, @names) = @_;
    return map { $_ => $object->$_ } @names;
}

sub refusal {
    my ($error) = @_;
    return $error && { fields($error, qw(code detail)) };
}

# For each file, the outputs that a case's inputs give here.
my %OUTPUTS = (
    dice => sub {
        my ($case) = @_;
        my $seed   = pack 'H*', $case->{seed_hex};
        my $throw  = sub { join q{}, @{ throw_for($seed, $_[0], $case->{dice}) } };
        my ($first, $used) = opening_for($seed, $case->{dice});
        return (
            throws  => [ map { $throw->($_) } 0 .. 47 ],
            later   => { %{ $case->{later} }, throw => $throw->($case->{later}{number}) },
            opening => { first => $first, used => $used },
        );
    },
    positions => sub {
        my ($case) = @_;
        my ($board, $code) = $ENGINE->of_string($case->{text});
        return (code => 'two answers') if $code != validate_position($case->{text});
        return (code => $code)         if !$board;
        return (
            code       => $code,
            canonical  => $board->to_string,
            key_hex    => $board->key_hex,
            consistent => $board->consistent($case->{pieces}),
        );
    },
    moves => sub {
        my ($case) = @_;
        my ($board, @moves) = board($case);
        for my $move ($board->moves(@{$case}{qw(roll rules)})) {
            my $token = $board->apply($move, $case->{rules});
            my @names = qw(side roll from to from_step to_step from_cell to_cell captures rosette home trace);
            push @moves, { move => format_move($move), fields($move, @names), after => $board->to_string };
            $board->unapply($token);
        }
        return (moves => \@moves, greedy => $board->greedy(@{$case}{qw(roll rules)}));
    },
    walk     => sub { (count => board($_[0])->walk(@{ $_[0] }{qw(depth rules)})) },
    count    => sub { (count => $ENGINE->count_positions($_[0]{rules})) },
    evaluate => sub { (value => board($_[0])->evaluate($_[0]{side} eq 'dark' ? 1 : 0, @{ $_[0] }{qw(rules weights)})) },
    search   => sub {
        my ($case) = @_;
        my $found  = board($case)->search($case->{roll}, map { $_ => $case->{$_} } qw(rules weights depth budget));
        my @moves  = board($case)->moves(@{$case}{qw(roll rules)});
        return (result => { %{$found}, move => $found->{index} < 0 ? undef : format_move($moves[ $found->{index} ]) });
    },
    bot => sub {
        my ($case)  = @_;
        my $bot     = Game::RoyalUr::Bot->new(level => $case->{level}, budget => $case->{budget});
        my $game    = scripted($case->{position}, [ $case->{roll} ], rules => $case->{rules});
        my $thought = $bot->think($game) // return (think => undef);
        return (think => 'two answers') if wire($thought->{move}) ne wire($bot->choose($game));
        return (think => { %{$thought}, move => format_move($thought->{move}) });
    },
    games => sub {
        my ($case) = @_;
        my $game = Game::RoyalUr->new(seed => pack('H*', $case->{seed_hex}), map { $_ => $case->{$_} } qw(rules first));
        my %bot  = map { $_ => Game::RoyalUr::Bot->new(level => $case->{"${_}_level"}) } qw(light dark);
        $game->play_or_die($bot{ $game->side }->choose($game)) while !$game->is_over;
        return (record => $game->to_record, result => { fields($game->result, qw(winner how final home plies)) });
    },
    refusals => sub {
        my ($case) = @_;
        my $game   = scripted($case->{position}, [ $case->{roll} ], rules => $case->{rules});
        my $played = $game->play($case->{move});
        return $played ? (code => undef, played => format_move($played)) : %{ refusal($game->error) };
    },
    records => sub {
        my ($case) = @_;
        my ($record, $fault) = parse_record($case->{text});
        my ($game,   $error) = Game::RoyalUr->replay($case->{text});
        my @outputs = (parse_error => $fault, replay_error => refusal($error), $record ? (text => format_record($record)) : ());
        return @outputs if !$game;
        my %ending = $game->is_over ? fields($game->result, qw(winner how)) : (winner => undef, how => undef);
        my $same   = $game->to_record eq $case->{text} ? 1 : 0;
        return (@outputs, game => { fields($game, qw(position ply rolls side roll)), %ending, rewrites_same => $same });
    },
);

for my $kind (sort keys %OUTPUTS) {
    my @cases = map { decode_json($_) } split /\n/, slurp("$folder/$kind.jsonl");
    cmp_ok(scalar @cases, '>', 10, "$kind has cases");
    is_deeply([ map { +{ %{$_}, $OUTPUTS{$kind}->($_) } } @cases ], \@cases, "$kind: all " . @cases . ' agree');
}

done_testing;
