package Game::RoyalUr::Variant;

use 5.014;
use strict;
use warnings;

use Game::RoyalUr::XS qw(complain is_a options readers shown views);

our $VERSION = '0.03';

my @NAMES  = qw(finkel masters);
my @FIELDS = qw(route dice zero_rolls safe_rosettes pieces);
my @RULES  = (@FIELDS, 'captures_grant_rolls');

readers(@FIELDS);
views(
    captures_grant_rolls => sub { $_[0]{captures_grant_rolls} // 0 },
    as_hash              => sub { +{ map { $_ => $_[0]{$_} } grep { exists $_[0]{$_} } @RULES } },
    name                 => sub { Game::RoyalUr::XS::rules_name($_[0]->as_hash) },
    describe             => sub { Game::RoyalUr::XS::rules_describe($_[0]->as_hash) },
);

sub new {
    my ($class, @pairs) = @_;
    my $given  = options(@pairs);
    my %fields = map { $_ => $given->{$_} } grep { exists $given->{$_} } @RULES;
    for my $field (grep { exists $fields{$_} } @RULES) {
        complain("$field may not be " . shown($fields{$field} // 'undef'))
            if !Game::RoyalUr::XS::rule_allows($field, $fields{$field});
    }
    return bless Game::RoyalUr::XS::rules_fields(\%fields), ref $class || $class;
}

sub custom {
    my ($class, @pairs) = @_;
    my %unknown = %{ options(@pairs) };
    delete @unknown{@RULES};
    complain("no rule is called '$_'") for sort keys %unknown;
    return $class->new(@pairs);
}

sub named {
    my ($class, $name) = @_;
    return bless Game::RoyalUr::XS::rules_fields(defined $name ? "$name" : q{}), ref $class || $class;
}

sub of {
    my ($class, $rules) = @_;
    return $class->new(Game::RoyalUr::XS::rules_parse($rules)) if !ref $rules && ($rules // q{}) =~ /=/;
    return $class->named($rules // 'finkel')                   if !ref $rules;
    return $rules                                              if is_a($rules, __PACKAGE__);
    return $class->custom($rules)                              if ref $rules eq 'HASH';
    return complain('rules are a name, a hash reference or a Variant, not ' . shown($rules));
}

sub names  { return @NAMES }
sub fields { return @FIELDS }

sub equals {
    my ($self, $other) = @_;
    local $@ = q{};
    my $described = defined $other && eval { __PACKAGE__->of($other)->describe };
    return $described && $described eq $self->describe ? 1 : 0;
}

1;

__END__

=head1 NAME

Game::RoyalUr::Variant - a rule set

=head1 SYNOPSIS

    use Game::RoyalUr::Variant;

    my $quick = Game::RoyalUr::Variant->custom(pieces => 3);
    print $quick->describe, "\n";    # route=short dice=4 zero_rolls=0 safe_rosettes=1 pieces=3
    print Game::RoyalUr::Variant->named('masters')->route, "\n";    # long

=head1 DESCRIPTION

Any combination of these fields can be played. A variant never changes.

    field                 values       finkel  masters  blitz
    route                 short, long  short   long     long
    dice                  3, 4         4       3        4
    zero_rolls            0, 4         0       4        0
    safe_rosettes         0, 1         1       0        0
    pieces                1 to 7       7       7        5
    captures_grant_rolls  0, 1         0       0        1

C<zero_rolls> is what a throw with no mark is worth. The last field appears in hashes and text only when it is 1.

=head1 METHODS

=over

=item new(FIELDS), custom(FIELDS)

Finkel with these fields changed. Both croak at a bad value. C<new> ignores a key that is no field, and C<custom> croaks.

=item named(NAME)

C<finkel>, C<masters> or C<blitz>. Any other name croaks.

=item of(RULES)

The variant for undef (finkel), a name, a hash reference of fields, a variant, or text: what C<describe> gives, or only the
fields that differ from finkel, as in C<pieces=3 route=long>.

=item names, fields

The lists C<finkel>, C<masters> and C<route> to C<pieces>. They leave out blitz and its field.

=item route, dice, zero_rolls, safe_rosettes, pieces, captures_grant_rolls

The fields.

=item name, describe, as_hash

The name, or undef if these fields have none; the fields as text; and as a new hash reference.

=item equals(OTHER)

1 if OTHER, which may be anything that C<of> takes, has the same fields; else 0.

=back

=head1 AUTHOR

The royalur developers. The interface follows that of LNATION's Game::RoyalUr.

=head1 LICENSE

This is free software, under the MIT license in the distribution's F<LICENSE> file.

=cut
