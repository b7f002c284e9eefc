package Game::RoyalUr::Dice;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Scalar::Util      qw(blessed reftype);
use Game::RoyalUr::XS qw(complain shown);

our $VERSION     = '0.03';
our @EXPORT_OK   = qw(throw_for marked roll_of roll_for opening_for);
our %EXPORT_TAGS = (all => \@EXPORT_OK);

sub throw_for {
    my ($seed, $number, $dice) = @_;
    return Game::RoyalUr::XS::dice_throw(_rule(dice => $dice), $seed, $number);
}

sub marked {
    my ($throw) = @_;
    complain('a throw is an array reference of 0 and 1, not ' . shown($throw)) if (reftype($throw) // q{}) ne 'ARRAY';
    return scalar grep {$_} @{$throw};
}

sub roll_of {
    my ($marks, $rules) = @_;
    return Game::RoyalUr::XS::dice_worth(_rule(zero_rolls => _field($rules, 'zero_rolls')), $marks);
}

sub roll_for {
    my ($seed, $number, $rules) = @_;
    return roll_of(marked(throw_for($seed, $number, _field($rules, 'dice'))), $rules);
}

sub opening_for {
    my ($seed,  $dice) = @_;
    my ($first, $used) = Game::RoyalUr::XS::dice_opening(_rule(dice => $dice), $seed);
    return ($first, $used, [ map { throw_for($seed, $_, $dice) } 0 .. $used - 1 ]);
}

sub _field {
    my ($rules, $name) = @_;
    return scalar $rules->$name if blessed $rules && $rules->can($name);
    return $rules->{$name}      if (reftype($rules) // q{}) eq 'HASH';
    return complain("the rules are a hash or an object with $name, not " . shown($rules));
}

sub _rule {
    my ($name, $value) = @_;
    return { $name => $value } if Game::RoyalUr::XS::rule_allows($name, $value);
    return complain("$name is " . ($name eq 'dice' ? '3 or 4' : '0 or 4') . ', not ' . shown($value));
}

1;

__END__

=head1 NAME

Game::RoyalUr::Dice - the throws that follow from a seed

=head1 SYNOPSIS

    use Game::RoyalUr::Dice qw(:all);

    my $throw = throw_for('royalur pinned one', 0, 4);
    print @{$throw}, "\n";                                       # 1100
    print roll_of(marked($throw), { zero_rolls => 0 }), "\n";    # 2

=head1 DESCRIPTION

A seed is 1 to 65,536 bytes, and fixes every throw of a game. The dice of throw N are the low bits of the first byte of the
SHA-256 of the seed, C<roll:> and N. Whoever learns the seed can check the dice afterwards, or foresee them.

RULES is any hash or object with C<zero_rolls> and, for C<roll_for>, C<dice>. Every function croaks at a bad argument.

=head1 FUNCTIONS

Exported on request, or all with C<:all>.

=over

=item throw_for(SEED, N, DICE)

Throw N, counted from 0, of 3 or 4 dice: an array reference with 1 for each marked die and 0 for the others.

=item marked(THROW)

How many dice are marked.

=item roll_of(MARKS, RULES), roll_for(SEED, N, RULES)

What so many marks are worth, and what throw N is worth.

=item opening_for(SEED, DICE)

Who starts, how many throws decided that, and a reference to those throws, light's and dark's in turn.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
