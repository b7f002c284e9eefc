# Deck, Trick, Declare and Scoring.
use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Game::Schnapsen;
use Game::Schnapsen::Declare qw(MARRIAGE MARRIAGE_TRUMP exchange_card marriage_value marriages_in);
use Game::Schnapsen::Deck    qw(deal_for draw_count order_for pack_for talon_at);
use Game::Schnapsen::Scoring qw(LAST_TRICK_BONUS PENALTY PENALTY_SCHWARZ SCHNEIDER_AT TARGET_POINTS deal_result scale);
use Game::Schnapsen::Trick   qw(follow_band legal_follows value_of winner_of);
use Test::More;
use UrTest;

my $ZEROS = "\0" x 32;

subtest 'Deck' => sub {
    is("@{ order_for($ZEROS, 1, 'sixtysix') }", '11 12 2 10 3 19 15 20 18 7 9 23 6 24 1 5 13 4 21 22 16 14 8 17', 'the order');
    is_deeply(
        deal_for($ZEROS, 1, 'schnapsen'),
        { non_dealer => [ 23, 1, 7, 13, 11 ], dealer => [ 10, 22, 20, 5, 3 ], talon => [ 15, 2, 9, 4, 16, 8, 17, 21, 14 ], turn_up => 19 },
        'the layout'
    );
    is_deeply([ sort { $a <=> $b } @{ order_for($ZEROS, 99, $_) } ], pack_for($_), "the pack of $_") for Game::Schnapsen->variants;
    is_deeply([ map { (talon_at($_), draw_count($_)) } Game::Schnapsen->variants ], [ 10, 10, 12, 12 ], 'the talon');
    croaks { order_for($_, 0, 'skat') } qr/\Aorder_for wants a 32-byte seed\n\z/            for undef, 'short';
    croaks { deal_for($ZEROS, $_, 'skat') } qr/\Aorder_for wants a deal number from 1\n\z/ for undef, 0, '01', -1, 1.5, "1\n";
    croaks { order_for($ZEROS, 1, $_) } qr/\Aorder_for wants a variant\n\z/                 for undef, 'skat';
};

subtest 'Trick' => sub {
    is_deeply([ map { winner_of(@{$_}) } [ 9, 7, 'S' ], [ 7, 5, 'S' ], [ 11, 13, 'S' ], [ 7, 5 ] ], [ 7, 5, 11, 7 ], 'winners');
    is(value_of(1, 8), 21, 'a value');
    my %band = ('11 7 5' => 'beat 7', '12 5 11' => 'follow 12 11', '5 13' => 'trump 5', '13 19' => 'free 13 19', q{} => 'free');
    for my $hand (sort keys %band) {
        my @asked = ([ split q{ }, $hand ], 9, 'S');
        is(join(q{ }, follow_band(@asked, 2), @{ legal_follows(@asked, 2) }), $band{$hand}, "($hand) in phase 2");
        is_deeply([ follow_band(@asked, 1), legal_follows(@asked, 1) ], [ 'free', $asked[0] ], 'and in phase 1');
    }
    croaks { winner_of(1, 25, 'S') } qr/card id .* at t/;
    croaks { legal_follows([1], 2, 'X', 2) } qr/a suit is .* at t/;
};

subtest 'Declare' => sub {
    is_deeply([ MARRIAGE, MARRIAGE_TRUMP, marriage_value('C', 'D'), marriage_value('D', 'D') ], [ 20, 40, 20, 40 ], 'values');
    is_deeply(marriages_in([ 3, 4, 9, 10, 15 ], 'H'),
        [ { suit => 'H', value => 40, king => 9, queen => 10 }, { suit => 'S', value => 20, king => 3, queen => 4 } ], 'marriages');
    is_deeply([ map { exchange_card([ 5, 12 ], @{$_}) } [qw(S J)], [qw(H 9)], [qw(H J)], [qw(S 8)], [] ], [ 5, 12, (undef) x 3 ], 'the exchange');
};

sub pair { my @figures = @_; return { p1 => $figures[0], p2 => $figures[1] } }

sub scored {
    my ($variant, $points, $tricks, @more) = @_;
    my $result = deal_result(variant => $variant, points => pair(@{$points}), tricks => pair(@{$tricks}), @more);
    return join q{ }, map { $_ // q{-} } @{$result}{qw(how winner game_points)};
}

subtest 'Scoring' => sub {
    my @claim = (how => 'claim', by => 'p1');
    is_deeply([ map { scale(@{$_}) } [ 40, 0 ], [ 0, 1 ], [ SCHNEIDER_AT - 1, 1 ], [ SCHNEIDER_AT, 1 ] ], [ 3, 2, 2, 1 ], 'the scale');
    is(scored('schnapsen', [ TARGET_POINTS,     20 ], [ 5, 2 ], @claim), 'claim p1 2',                          'a claim');
    is(scored('schnapsen', [ TARGET_POINTS - 1, 0 ],  [ 4, 0 ], @claim), 'false_claim p2 ' . PENALTY_SCHWARZ,   'a false one');
    is(scored('sixtysix',  [ 60,                0 ],  [ 4, 0 ], @claim), 'false_claim p2 ' . PENALTY,           'in Sixty-Six');
    is(scored('schnapsen', [ 90, 30 ], [ 7, 3 ], last_trick => 'p2'),                    'last_trick p2 1', 'the last trick');
    is(scored('sixtysix', [ 65 - LAST_TRICK_BONUS, 65 ], [ 6, 6 ], last_trick => 'p1'), 'drawn - 0',       'a draw');

    is(scored('schnapsen', [ 70, 40 ], [ 5, 3 ], @claim, closed_by => 'p1'), 'closed_out p1 1',   'with no record of the close');
    is(scored('schnapsen', [ 70, 40 ], [ 5, 3 ], @claim, closed_by => 'p2'), 'beat_closer p1 3',  'the winner had no trick');
    is(scored('sixtysix',  [ 70, 40 ], [ 5, 3 ], @claim, closed_by => 'p2'), 'beat_closer p1 2',  'which Sixty-Six does not ask');
    is(scored('sixtysix',  [ 70, 40 ], [ 5, 3 ], closed_by => 'p1'),         'failed_close p2 3', 'but of a failed close');
    croaks { scored('skat', [ 1, 1 ], [ 1, 1 ], @claim) } qr/variant/;
    croaks { scored('sixtysix', [ 1, 1 ], [ 1, 1 ]) } qr/last trick/;
    croaks { scored('sixtysix', [ -1, 1 ], [ 1, 1 ], @claim) } qr/points is a whole number/;
};

subtest 'they agree with play' => sub {
    srand 1;
    my (%endings, @found, @expected);
    for my $number (1 .. 400) {
        my $variant = (Game::Schnapsen->variants)[ $number % 2 ];
        my $deal    = Game::Schnapsen::Deal->build(variant => $variant, seed => $ZEROS, number => $number);
        my %ending  = (variant => $variant, how => 'exhausted');
        while (my $seat = $deal->turn) {
            my @legal = @{ $deal->legal($seat) };
            if ($deal->lead) {
                push @found,    legal_follows($deal->hand_of($seat)->cards, $deal->lead, $deal->trump, $deal->phase);
                push @expected, [ map { $_->{card} } @legal ];
            }
            my ($move) = grep { $_->{kind} eq 'claim' && ($deal->points_of($seat) >= 66 || rand() < 0.01) } @legal;
            @ending{qw(how by)} = ('claim', $seat) if $move;
            @legal = grep { $_->{kind} ne 'claim' && ($_->{kind} ne 'close' || rand() < 0.5) } @legal;
            $deal->apply($seat, $move // $legal[ rand @legal ]);
        }
        my %figures = (points => $deal->taken, tricks => $deal->tricks_won, map { $_ => $deal->$_ } qw(closed_by close_state));
        push @found,    deal_result(%ending, %figures, last_trick => ($deal->last_trick // {})->{winner});
        push @expected, $deal->result;
        $endings{ $deal->result->{how} }++;
    }
    is_deeply(\@found, \@expected, 'in 400 deals');
    is(join(q{ }, grep { !$endings{$_} } qw(claim closed_out beat_closer false_claim failed_close last_trick)), q{}, 'that end in every way');
};

done_testing;
