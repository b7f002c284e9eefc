package Game::Schnapsen::Variant;

use 5.014;
use strict;
use warnings;

use Exporter          qw(import);
use Game::RoyalUr::XS qw(complain shown);
use Game::Schnapsen::Error;
use Game::Schnapsen::XS;
use Symbol qw(qualify_to_ref);

my @VARIANTS = Game::Schnapsen::XS::variant_names();
my @FIELDS   = Game::Schnapsen::XS::field_names();

our $VERSION   = '0.04';
our @EXPORT_OK = (@FIELDS, qw(check_variant fields is_variant match_direction match_over spec_for variants));

for my $field (@FIELDS) {
    *{ qualify_to_ref($field, __PACKAGE__) } = sub { _value($_[0], $field) };
}

sub variants { return @VARIANTS }
sub fields   { return @FIELDS }

sub is_variant {
    my ($name) = @_;
    return scalar grep { $_ eq ($name // q{}) } @VARIANTS;
}

sub check_variant {
    my ($name) = @_;
    return is_variant($name) ? undef : Game::Schnapsen::Error->new_code('bad_variant');
}

sub spec_for {
    my ($variant) = @_;
    return { map { $_ => _value($variant, $_) } @FIELDS };
}

sub match_direction {
    my ($variant) = @_;
    return _value($variant, 'match_target') <=> _value($variant, 'match_start');
}

sub match_over {
    my ($variant, $score) = @_;
    return Game::Schnapsen::XS::variant_to_win($variant, $score) ? 0 : 1;
}

sub _value {
    my ($variant, $field) = @_;
    complain('there is no variant ' . shown($variant) . "; the variants are @VARIANTS") if !is_variant($variant);
    my $text = Game::Schnapsen::XS::variant_field($variant, $field);
    return [ split q{ }, $text ] if $field eq 'ranks';
    return $field ne 'exchange_rank' && $text =~ /\A[0-9]+\z/ ? $text + 0 : $text;
}

1;

__END__

=head1 NAME

Game::Schnapsen::Variant - how Schnapsen and Sixty-Six differ

=head1 SYNOPSIS

    use Game::Schnapsen::Variant qw(hand_size match_over);

    print hand_size('sixtysix'), " cards\n";                      # 6 cards
    print match_over('schnapsen', -1) ? "won\n" : "going on\n";    # won

=head1 FUNCTIONS

All are exported on request. Each field is a function of a variant's name, and croaks at an unknown one.

    field                   schnapsen  sixtysix
    deck_size               20         24
    hand_size               5          6
    ranks                   A to J     A to 9      as an array reference
    exchange_rank           J          9           the trump given for the turn-up
    exchange_needs_trick    0          1
    exchange_on_close       0          1           a close exchanges for the other seat
    marriage_after_close    1          0
    close_before_draw       0          1           drawing is a move, which a close may replace
    close_counts_tricks_at  close      end         when a good closer's opponent is measured
    false_claim_schwarz     1          0           a false claim can cost 3
    beaten_closer_flat      0          1           beating a closer always pays 2
    last_trick_rule         one_point  ten_points
    next_dealer             alternate  winner
    match_start             7          0
    match_target            0          7

=over

=item variants, fields

The lists of names.

=item is_variant(NAME), check_variant(NAME)

1 or 0; and undef, or the L<error|Game::Schnapsen::Error> C<bad_variant>.

=item spec_for(NAME)

All the fields, in a new hash.

=item match_direction(NAME), match_over(NAME, SCORE)

1 if scores count up and -1 if down; and 1 if this score wins the match, else 0.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::Schnapsen.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
