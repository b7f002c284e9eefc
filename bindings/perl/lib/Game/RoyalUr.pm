package Game::RoyalUr;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::Bot;
use Game::RoyalUr::Dice;
use Game::RoyalUr::Engine;
use Game::RoyalUr::Error;
use Game::RoyalUr::Move;
use Game::RoyalUr::Notation;
use Game::RoyalUr::Result;
use Game::RoyalUr::Rules;
use Game::RoyalUr::Variant;
use Game::RoyalUr::XS qw(caution complain from_header known_options options readers views);

our $VERSION = '0.03';

readers('error');
views(
    variant => sub { $_[0]{variant} //= Game::RoyalUr::Variant->new(Game::RoyalUr::XS::game_rules($_[0])) },
    log     => sub { Game::RoyalUr::XS::game_log($_[0], 0) },
    result  => \&_result,
);

sub new {
    my ($class, @pairs) = @_;
    my $option = known_options([qw(seed script rules first position)], @pairs);
    caution('the seed is ignored, since the script gives the rolls') if defined $option->{seed} && defined $option->{script};
    my $self = bless { variant => Game::RoyalUr::Variant->of($option->{rules}) }, ref $class || $class;
    Game::RoyalUr::XS::game_begin($self, $self->{variant}->as_hash, @{$option}{qw(position first seed script)});
    $self->{given_position} = "$option->{position}" if defined $option->{position};
    return $self;
}

sub random_seed { return Game::RoyalUr::XS::random_seed() }

sub state {    ## no critic (ProhibitBuiltinHomonyms)
    my ($self) = @_;
    return _plain_data(Game::RoyalUr::XS::game_state($self));
}

sub play_or_die {
    my ($self, $move) = @_;
    return $self->play($move) // complain(join '; ', $self->error->code . ': ' . $self->error->message, $self->error->hint // ());
}

sub _result {
    my ($self) = @_;
    my ($how, $winner) = Game::RoyalUr::XS::game_outcome($self);
    return undef if !defined $how;
    return Game::RoyalUr::Result->new(
        winner => $winner,
        how    => $how,
        final  => $self->position,
        home   => { map { $_ => $self->home($_) } qw(light dark) },
        plies  => $self->ply,
    );
}

sub chances {
    my ($self) = @_;
    return Game::RoyalUr::Engine->chances($self->variant->dice, $self->variant->zero_rolls);
}

sub forfeits_since {
    my ($self, $ply) = @_;
    return grep { !defined $_->{move} } @{ Game::RoyalUr::XS::game_log($self, $ply) };
}

sub to_record {
    my ($self) = @_;
    my $text = Game::RoyalUr::XS::game_record($self);
    return defined $self->{given_position} ? Game::RoyalUr::XS::with_position($text, $self->{given_position}) : $text;
}

sub to_text {
    my ($self) = @_;
    return $self->to_record;
}

sub from_text {
    my ($class, $text) = @_;
    complain('from_text wants the text to_text wrote, and was given ' . (ref $text ? 'a reference' : 'nothing'))
        if ref $text || !defined $text;
    my ($game, $error) = $class->replay($text);
    return $game if $game;
    my ($line, $ply, $why) = @{ $error->detail }{qw(line ply why)};
    my $where = defined $ply ? ' at ply ' . ($ply + 1) : $line ? " at line $line" : q{};
    return complain("the text was refused$where: " . $error->message . (defined $why ? " ($why)" : q{}));
}

sub replay {
    my ($class, $record, @pairs) = @_;
    my $rules = known_options(['rules'], @pairs)->{rules};
    $rules = Game::RoyalUr::Variant->of($rules) if defined $rules;
    if (ref $record ne 'HASH') {
        ($record, my $fault) = Game::RoyalUr::Notation::parse_record($record);
        return (undef, _bad_record(line => $fault->{line}, why => $fault->{error})) if $fault;
    }
    my $self = bless {}, ref $class || $class;
    my $error;
    local $@ = q{};
    eval {
        $self->{variant} = Game::RoyalUr::Variant->of($rules // $record->{rules});
        $error = Game::RoyalUr::XS::game_replay($self, $record, $self->{variant}->as_hash);
        $self->{given_position} = "$record->{position}" if defined $record->{position};
        1;
    } or do {
        my $reason = Game::RoyalUr::XS::reason_of($@);
        $error = _malformed_turn($record, $rules) // _bad_record(line => 0, why => 'record', reason => $reason);
    };
    return $error ? (undef, $error) : ($self, undef);
}

# A parsed record may have been given a turn that no text could hold. It is refused at its ply, unless an earlier one is.
sub _malformed_turn {
    my ($record, $rules) = @_;
    my @turns = ref $record->{turns} eq 'ARRAY' ? @{ $record->{turns} } : ();
    for my $ply (0 .. $#turns) {
        my $error = _turn_fault($turns[$ply], $ply) // next;
        my %before = (%{$record}, turns => [ @turns[ 0 .. $ply - 1 ] ], result => undef);
        my (undef, $earlier) = __PACKAGE__->replay(\%before, rules => $rules);
        return $earlier // $error;
    }
    return undef;
}

sub _turn_fault {
    my ($turn, $ply) = @_;
    my ($side, $roll, $move) = ref $turn eq 'HASH' ? @{$turn}{qw(side roll move)} : ();
    return _bad_record(ply => $ply, why => 'side') if ($side // q{}) !~ /\A(?:light|dark)\z/;
    return _bad_record(ply => $ply, why => 'roll') if !grep { $_ eq ($roll // q{}) } 0 .. from_header('ROLL_MAX');
    my (undef, $why) = defined $move ? Game::RoyalUr::Notation::parse_move($move) : ();
    return $why && Game::RoyalUr::Error->of(bad_move => text => $move, why => $why, ply => $ply);
}

sub _bad_record {
    my @detail = @_;
    return Game::RoyalUr::Error->of(bad_record => @detail);
}

sub load {
    my ($class, $file, @more) = @_;
    caution('load takes only a file, and ignores the rest') if @more;
    return _restore($class, \&Game::RoyalUr::XS::game_load, $file);
}

sub from_record {
    my ($class, $text, @more) = @_;
    caution('from_record takes only text, and ignores the rest') if @more;
    return _restore($class, \&Game::RoyalUr::XS::game_read, $text);
}

sub _restore {
    my ($class, $reader, $source) = @_;
    my $self  = bless {}, ref $class || $class;
    my $error = $reader->($self, $source) // return $self;
    return wantarray ? (undef, $error) : complain($error->code . ': ' . $error->detail->{reason});
}

sub review {
    my ($self, @pairs) = @_;
    my $option = options(@pairs);
    my ($table, $format) = delete @{$option}{qw(table format)};
    complain("review has no option '$_'; it has table, format") for sort keys %{$option};
    my $text = Game::RoyalUr::XS::game_review($self, $table, $format // 'json');
    return defined $format ? $text : _plain_data($text);
}

sub to_svg {
    my ($self, @pairs) = @_;
    my $option = known_options([qw(seen_by scheme named choices)], @pairs);
    my $scheme = { light => 0, dark => 1, auto => 2 }->{ $option->{scheme} // 'light' } // complain("scheme is light, dark or auto, not '$option->{scheme}'");
    return Game::RoyalUr::XS::game_svg($self, $option->{seen_by} // 'light', $scheme, map { $_ ? 1 : 0 } @{$option}{qw(named choices)});
}

sub explain {
    my ($self, @pairs) = @_;
    my $option = known_options(['table'], @pairs);
    return $self->is_over ? undef : _plain_data(Game::RoyalUr::XS::game_explain($self, $option->{table}));
}

sub puzzles {
    my (undef, @pairs) = @_;
    my $option = known_options([qw(count rules seed theme difficulty table)], @pairs);
    my @which  = (Game::RoyalUr::Variant->of($option->{rules})->as_hash, $option->{seed} // random_seed());
    return map { _plain_data($_) } @{ Game::RoyalUr::XS::puzzles($option->{count} // 5, @which, @{$option}{qw(theme difficulty table)}) };
}

sub _plain_data {
    my ($json) = @_;
    require JSON::PP;
    return _without_booleans(JSON::PP->new->decode($json));
}

sub _without_booleans {
    my ($data) = @_;
    return +{ map { $_ => _without_booleans($data->{$_}) } keys %{$data} } if ref $data eq 'HASH';
    return [ map { _without_booleans($_) } @{$data} ]                      if ref $data eq 'ARRAY';
    return ref $data ? ($data ? 1 : 0) : $data;
}

# A copy begins as this game did and makes its moves again, so that it can undo them too.
sub STORABLE_freeze {
    my ($self) = @_;
    my ($how) = Game::RoyalUr::XS::game_outcome($self);
    my $resigned = ($how // q{}) eq 'resign' ? $self->result->loser : q{};
    my $position = @{ $self->opening }       ? undef                : Game::RoyalUr::XS::game_start($self);
    my $script   = defined $self->seed       ? undef                : Game::RoyalUr::XS::game_script($self);

    # The arguments of game_begin. The position says who moves first.
    my @beginning = (Game::RoyalUr::XS::game_rules($self), $position, undef, $self->seed, $script);
    my @moves     = grep {defined} map { $_->{move} } @{ $self->log };
    return ($resigned, \@beginning, \@moves, { %{$self} });
}

sub STORABLE_thaw {
    my ($self, undef, $resigned, @parts) = @_;
    my ($beginning, $moves, $fields) = @parts;
    Game::RoyalUr::XS::game_begin($self, @{$beginning});
    Game::RoyalUr::play($self, $_) for @{$moves};
    Game::RoyalUr::resign($self, $resigned) if $resigned;
    %{$self} = %{$fields};
    return;
}

1;

__END__

=head1 NAME

Game::RoyalUr - the Royal Game of Ur

=head1 SYNOPSIS

    use Game::RoyalUr;
    use Game::RoyalUr::Bot;

    my $game = Game::RoyalUr->new(seed => 'any bytes');
    my $bot  = Game::RoyalUr::Bot->new(level => 2);

    until ($game->is_over) {
        printf "%s rolled %d\n", $game->side, $game->roll;
        $game->play($bot->choose($game));
    }

    my $result = $game->result;
    printf "%s wins by %s\n", $result->winner, $result->how;
    print $game->to_record;

=head1 DESCRIPTION

Two sides, C<light> and C<dark>, race seven pieces each from the hand, along a route of squares, to home. A move takes one
piece exactly as far as the dice say. Landing on an enemy sends it back to its hand, and landing on a rosette earns another
turn. L<Game::RoyalUr::Variant> has the rule sets, and the program L<royalur> plays in a terminal.

A game throws its own dice. Between your calls it is either over, or has a side to move, a roll and at least one legal move:
a roll that cannot be played is logged as a lost turn and passed. Moves and lost turns are both I<plies>, counted from 0.

The rules, dice and search are those of the C library libroyalur, which is built in. Programs written for LNATION's versions
0.01 to 0.03 run unchanged, but for what L</WHAT DIFFERS> lists. Games, boards and bots can be copied with L<Storable>, and a
new thread has its own copies.

=head1 METHODS

=head2 Beginning

=over

=item new(seed => BYTES, rules => RULES, first => SIDE, position => TEXT)

The seed, 1 to 65,536 bytes, fixes all the L<dice|Game::RoyalUr::Dice>; the rest is optional. RULES is a name, a variant, or
the fields that differ from finkel, as a hash or as text such as C<pieces=3>.
Unless C<first> or the position says who starts, the sides throw for it. A bad
value croaks, and an unknown option warns, here and wherever it does not croak. Only C<Variant-E<gt>new> takes any key in silence.

=item random_seed

A class method: a fresh seed from the system, which differs in every forked process.

=item new(script => [ { roll => N, faces => '0110' }, ... ], first => SIDE)

A game with given rolls in place of a seed; C<faces> is optional, and is ignored unless such dice give that roll. It needs
C<first> or C<position>. When the rolls run out, the game has no roll and no moves.

=item replay(RECORD, rules => RULES)

Plays a record, as text or as L<Game::RoyalUr::Notation> parses it, under its own rules unless others are given. Returns
C<(GAME, undef)> or C<(undef, ERROR)>.

=item from_text(TEXT)

The game that wrote this with C<to_text>. It reads as strictly as C<replay>, but croaks, and names the line or ply.

=item load(FILE), from_record(TEXT)

The game saved in a file or a string of up to 16 MB, whatever an editor or a web form has done to its line ends, encoding,
spaces or letter case. They read RoyalUr.net's JSON too. On failure they croak, or in list context return C<(undef, ERROR)>
with the cause as a sentence in the detail C<reason>.

=back

=head2 Playing

=over

=item side, roll, throw

Who is to move, the roll, and the dice as an array reference of 0 and 1 (undef if a script gave none). All are undef after
the end.

=item legal

The L<moves|Game::RoyalUr::Move> that can be played, rearmost piece first; in scalar context, how many.

=item play(MOVE), error

Plays a move object, text such as C<hand-b1>, or a hash with that as its C<move>, and returns the whole move. An
illegal move changes nothing and returns
undef, and C<error> then has the L<reason|Game::RoyalUr::Error> until the next C<play>, C<undo> or C<resign>.

=item play_or_die(MOVE)

The same, but croaks at an illegal move.

=item undo

Takes back a resignation, or else the last move, whose roll comes back. Returns 1, or 0 if there was nothing to take back.

=item resign(SIDE)

Gives up, by default for the side to move. Returns 1, or 0 if the game was over.

=item is_over, result

1 or 0, and the L<result|Game::RoyalUr::Result> or undef.

=back

=head2 Looking

=over

=item position, key

The position as text, and as 12 hex digits.

=item at(SQUARE), hand(SIDE), home(SIDE)

The side on a square such as C<d2>, or undef; and the pieces that wait and that have finished.

=item ply, rolls

The plies so far, and the throws so far, with the opening's and the current one.

=item first, opening

Who started, and a reference to the throws that decided it.

=item variant, seed, chances

The rule set, the seed's bytes, and a list of C<[ROLL, WEIGHT, DENOMINATOR]>.

=item log

A new array reference with a hash for each ply: C<{ply, side, throw, roll, faces, move, captures, rosette, home}>. C<throw> is
the throw's number and C<move> is text. For a lost turn C<move> is undef, and the last three are missing.

=item forfeits_since(PLY)

The log's lost turns from that ply on, by default from the start; in scalar context, how many.

=item to_record, to_text

The game as text, under two names. B<It holds the seed>, and so every roll to come: keep it from the players until the end.

=item state

All that both players can see, as a new plain hash that is safe to send to a browser. It never holds the seed.

    { rules, position, ply, side, roll, faces,
      squares => { a1 => 'light', ... }, hand => { light, dark }, home => { light, dark },
      legal   => [ { move, from, to, captures, rosette, home, effects } ],
      latest  => [ { side, roll, move, text } ],
      result  => { winner, how } }

C<rules> is text that C<new> takes, and C<squares> has only those with a piece. C<latest> is the last move and the turns that
were lost after it. C<result> is undef until the end.

=item to_svg(seen_by => SIDE, scheme => SCHEME, named => 1, choices => 1)

The board as one C<< <svg> >> element, with the last move, and the roll or how the game ended. A page may hold many.

The side that it is C<seen_by> has its row at the bottom. The C<scheme> suits a C<light> or a C<dark> page, or with C<auto>
follows the page. If it is C<named>, places have C<data-place> and pieces C<data-piece>. With C<choices> each legal move is
ringed, in a group whose C<data-move> is its wire form, so that a click on the board can play it.

=item review(table => FILE, format => FORMAT)

Measures every turn so far against perfect play. Without a C<table> it uses the one that the C<perfect>
L<bot|Game::RoyalUr::Bot> has cached. If there is none, a game that solves in a second or two is solved. For any other the
figures are estimates, and C<estimated> is 1.

With a C<format> it returns characters: C<text>, C<json>, C<html> for a whole page, or C<html_fragment> for a part of your
own. Otherwise it returns plain data:

    { rules, winner, how, estimated, story, light_chance_at_start, light_chance_at_end,
      light => { luck, regret, accuracy, decisions, error_rate, best_share, grades, decisive_turns, rolls, captures },
      dark  => { ... },
      turns => [ { number, side, position, roll, played, best, candidates, light_chance_before,
                   light_chance_after, luck, fortune, regret, grade, why, reasons } ] }

Chances run from 0 to 1. A roll's I<luck> is what it added to its side's chance, and a move's I<regret> is what it gave away.
C<accuracy> is 1 for perfect play and about 0 for moves at random. C<rolls> counts the rolls of 0 to 4. C<why> is a sentence on
why the best move was better, and C<story> tells the game in a few.

=item explain(table => FILE)

Every legal move, best first, with its reasons, by the same chances as a review; undef once the game is over.

    { rules, position, roll, estimated, best,
      moves => [ { move, chance, regret, grade, exposure, why, verdict, reasons => [ { move, code, text, good } ] } ] }

C<exposure> is the chance that the opponent's next roll lets it capture. C<verdict> is what a tutor says of the move, without
naming the best one, and C<why> says why that is better.

=item puzzles(count => N, rules => RULES, seed => BYTES, theme => THEME, difficulty => DIFFICULTY, table => FILE)

A class method, which makes a list of five puzzles, or C<count>. In each, light is to move, and one move is best by 3 points or
more. A puzzle is an explanation with a C<margin>, its C<solutions>, a C<difficulty> of C<easy>, C<medium> or C<hard>, and a
C<theme>: C<development>, C<middle_rosette>, C<capture>, C<threat>, C<extra_roll>, C<safety> or C<race>.

=back

=head1 WHAT DIFFERS

From LNATION's releases, besides what is added:

=over

=item *

C<< Variant->equals >> takes a name, text or a hash as the rules that it stands for.

=item *

A bot's C<level> above 99 croaks.

=item *

An option that is ignored warns, such as C<variant> in place of C<rules>.

=item *

C<unapply> takes only a real undo token, and text with a NUL in it is not cut short there. A script's C<faces> are ignored
unless they agree with its C<roll>. A seed, a record and the depth of C<walk> have limits.

=item *

In the L<terminal|Game::RoyalUr::Terminal>, C<r> shows the route as in 0.01, and redo is C<y>. The save files and viewer of
0.04 are not provided.

=back

L<Game::Schnapsen/WHAT DIFFERS> has the same list for the cards.

=head1 SEE ALSO

L<Game::RoyalUr::Bot> for opponents, L<Game::RoyalUr::Terminal> for the terminal game, and L<Game::RoyalUr::Rules> and
L<Game::RoyalUr::Engine> for boards without dice.

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
