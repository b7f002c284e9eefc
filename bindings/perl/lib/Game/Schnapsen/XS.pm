package Game::Schnapsen::XS;

use 5.014;
use strict;
use warnings;

# The engine's side of a match or a lone deal. Its other subs are compiled. Not for use outside the distribution.

use Game::RoyalUr::XS ();

our $VERSION = '0.04';

$Carp::Internal{"Game::Schnapsen$_"} = 1    ## no critic (ProhibitPackageVars)
    for q{}, (map {"::$_"} qw(Bot Card Deal Deck Declare Error Hand Scoring Search Terminal Trick Variant XS)),
    map {"::Terminal::$_"} qw(Cards Picker Program Screen);

# Each of these three gives a new one, or else an error.
sub match {
    my ($class, @setup) = @_;
    return bless({}, $class)->begin_match(@setup);
}

sub deal {
    my ($class, @setup) = @_;
    return bless({ is_lone => 1 }, $class)->begin_deal(@setup);
}

sub from_record {
    my ($class, $text) = @_;
    return bless({}, $class)->read_record($text);
}

sub is_error {
    my ($answer) = @_;
    return ref $answer eq 'Game::Schnapsen::Error';
}

# A copy of one of a match's deals, as far as it has been played.
sub lone_deal {
    my ($self, $number) = @_;
    return $self->copy_deal($number, bless { is_lone => 1 }, ref $self);
}

sub STORABLE_freeze {
    my ($self) = @_;
    return $self->record if !$self->{is_lone};
    my ($variant, @rest) = map { $self->field($_) } qw(variant dealer number final_claim);
    return (q{}, [ $variant, $self->seed, @rest ], [ $self->moves ]);
}

# Version 0.02 froze a match as a deal is frozen, with only the variant, seed and dealer for its setup.
sub STORABLE_thaw {
    my ($self, undef, $record, @parts) = @_;
    return $self->read_record($record) if length $record;
    my ($setup, $moves) = @parts;
    $self->{is_lone} = @{$setup} > 3;
    $self->{is_lone} ? $self->begin_deal(@{$setup}) : $self->begin_match(@{$setup}, 0);
    $self->attempt($_->{seat}, $_) for @{$moves};
    return;
}

1;
