use 5.014;
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use File::Temp;
use Game::RoyalUr;
use Game::RoyalUr::Terminal;
use Game::Schnapsen;
use Game::Schnapsen::Bot;
use Game::Schnapsen::Search qw(best_lead best_marriage should_claim);
use UrTest;

# The code must give one warning, which names the caller's line, and still do its work.
sub warns(&$) {    ## no critic (ProhibitSubroutinePrototypes)
    my ($code, $expected) = @_;
    my @warnings;
    local $SIG{__WARN__} = sub { push @warnings, @_ };
    my $result = $code->();
    like(join(q{}, @warnings), qr/\AGame::[\w:]+: .*\Q$expected\E.* at \Q${\ __FILE__}\E line \d+[.]\n\z/, "warns: $expected");
    return $result;
}

my $folder = File::Temp->newdir;
my $record = Game::RoyalUr->new(seed => 's')->to_record;
my $saved  = spew("$folder/game", $record);

subtest 'Ur' => sub {
    my $game = warns { Game::RoyalUr->new(seed => 's', variant => 'masters') } q{'variant' is ignored; the options are seed};
    is($game->variant->name, 'finkel', 'and plays as before');
    warns { Game::RoyalUr->new(seed => 's', script => [], first => 'dark') } 'seed is ignored';
    warns { Game::RoyalUr->replay($record, variant => 'masters') } 'variant';
    warns { Game::RoyalUr->load($saved, rules => 'masters') } 'only a file';
    warns { Game::RoyalUr::Engine->new(rules => 'blitz') } 'rules';
    warns { Game::RoyalUr::Rules->new(side => 'dark') } 'side';
    warns { Game::RoyalUr::Rules->new(rules => { safe_rosettes => 'no' }) } 'true in Perl';
    warns { Game::RoyalUr::Move->new(form => 'a1') } 'form';
    warns { Game::RoyalUr::Result->new(how => 'ply_cap', ply => 1) } 'ply';
    warns { Game::RoyalUr::Error->new(code => 'no_piece', details => {}) } 'details';
    warns { Game::RoyalUr::Terminal->new(color => 0) } 'color';
    warns { Game::RoyalUr::Terminal->new(level => 1, player => 'random') } 'level is ignored';
    open my $no_keys, '<', \q{} or BAIL_OUT("cannot read a string: $!");
    warns { Game::RoyalUr::Terminal->new(picking => 1, in => $no_keys) } 'picking is ignored';
    close $no_keys;
    ok(Game::RoyalUr::Rules->new(position => '4xx2/8/4xx2 l 1 0 2 0'), 'what is obeyed does not warn');
};

subtest 'Schnapsen' => sub {
    my @setup = (variant => 'schnapsen', seed => 'x' x 32);
    is((warns { Game::Schnapsen::Bot->new(level => 'hard') } q{'hard' is no number})->player, 'level:1', 'and plays as before');
    warns { Game::Schnapsen::Bot->new(strength => 2) } 'strength';
    warns { Game::Schnapsen::Bot->new(player => 'random,seed=1', seed => 2) } 'name is ignored';
    warns { Game::Schnapsen->build(@setup, first => 'p2') } 'first';
    warns { Game::Schnapsen::Deal->build(@setup, deal => 2) } 'deal';
    warns { Game::Schnapsen::Hand->new(card => 1) } 'card';
    warns { should_claim(points => 70) } 'points';
    warns { best_marriage(marriage => []) } 'marriage';
    warns { best_lead(cards => [1], level => 'hard') } 'level is ignored';
    warns { best_lead(cards => [1], trump => 'spades') } 'trump is ignored';
    is(best_lead(cards => [1], trump => 'S', map { $_ => 0 } qw(talon_left closed turn_up their_points their_tricks)),
        1, 'all that version 0.01 passes is welcome');
};

subtest 'the program' => sub {
    my ($status, undef, $errors) = run_perl(q{}, 'bin/royalur', qw(--rules masters --seed 00 --level 1 --player easy --replay), $saved);
    is_deeply([ $status, $errors =~ /^royalur: (\S+) is ignored, since [\w ]+[.]$/mg ], [ 0, qw(--rules --seed level) ], 'warns');
    ($status, undef, $errors) = run_perl(q{}, 'bin/royalur', qw(--mode hotseat --side dark --first light --replay), $saved);
    is_deeply([ $status, $errors =~ /^royalur: (\S+) is ignored/mg ], [ 0, qw(--side --first) ], 'also between two people');
};

subtest q{the dataset's names for the squares} => sub {
    my $game = Game::RoyalUr->new(position => '4xx2/l7/4xx2 l 6 0 7 0', script => [ { roll => 2 } ]);
    croaks { $game->play_or_die('B1-B3') } qr/no_piece: you have no piece there; .* the move is a2-c2/;
    like($game->error->hint, qr/a2-c2\z/, 'get a hint');
    $game->play('d2-f2');
    is($game->error->hint, undef, 'and other mistakes do not');
};

done_testing;
