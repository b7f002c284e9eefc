package Game::Schnapsen::XS;

use 5.014;
use strict;
use warnings;

# The engine's side of a match or a lone deal. Its other subs are compiled. Not for use outside the distribution.

use Game::RoyalUr::XS ();

our $VERSION = '0.02';

$Carp::Internal{"Game::Schnapsen$_"} = 1    ## no critic (ProhibitPackageVars)
    for q{}, map {"::$_"} qw(Bot Card Deal Error Hand Search Variant XS);

# A match, or with a number a lone deal; or else the code of the refusal.
sub new {
    my ($class, @setup) = @_;
    my $self = bless { setup => \@setup }, $class;
    return $self->begin(@setup) // $self;
}

sub seed { return $_[0]{setup}[1] }    ## no critic (RequireArgUnpacking)

# A copy of one of a match's deals, as far as it has been played.
sub lone_deal {
    my ($self, $number) = @_;
    my $deal = $self->copy_deal($number, bless {}, ref $self);
    $deal->{setup} = [ $deal->field('variant'), $self->seed, $deal->field('dealer'), $number ];
    return $deal;
}

sub STORABLE_freeze {
    my ($self) = @_;
    return (q{}, [ @{ $self->{setup} } ], [ $self->moves ]);
}

sub STORABLE_thaw {
    my ($self, undef, undef, $setup, $moves) = @_;
    $self->{setup} = $setup;
    $self->begin(@{$setup});
    $self->attempt($_->{seat}, $_) for @{$moves};
    return;
}

1;
