package Game::RoyalUr::Terminal::History;

# The games that Game::RoyalUr::Terminal can go back and forward to. Its methods are described there.

use 5.014;
use strict;
use warnings;

use Storable qw(dclone);

our $VERSION = '0.03';

use constant STEPS_BACK_MAX => 200;

sub new {
    my ($class) = @_;
    return bless { games => [], cursor => 0 }, $class;
}

sub start {
    my ($self, $game) = @_;
    %{$self} = (games => [ dclone($game) ], cursor => 0, awaits_first_turn => 1);
    return $self;
}

sub record {    ## no critic (ProhibitAmbiguousNames)
    my ($self, $game) = @_;
    my $games = $self->{games};
    return $self if $games->[ $self->{cursor} ]->to_text eq $game->to_text;
    splice @{$games}, $self->{cursor} + 1, @{$games}, dclone($game);
    shift @{$games} if $#{$games} > STEPS_BACK_MAX;
    $self->{cursor} = $#{$games};
    return $self;
}

# The first turn starts the history afresh, so that the program's opening moves are no step.
sub turn {
    my ($self, $game) = @_;
    $self->start($game) if $self->{awaits_first_turn};
    delete $self->{awaits_first_turn};
    return $self->record($game);
}

## no critic (ProhibitBuiltinHomonyms, RequireArgUnpacking)
sub undo_count { return $_[0]{cursor} }
sub redo_count { return $#{ $_[0]{games} } - $_[0]{cursor} }
sub can_undo   { return $_[0]->undo_count ? 1 : 0 }
sub can_redo   { return $_[0]->redo_count ? 1 : 0 }
sub undo       { return $_[0]->can_undo ? $_[0]->_step(-1) : undef }
sub redo       { return $_[0]->can_redo ? $_[0]->_step(1)  : undef }
## use critic

sub _step {
    my ($self, $steps) = @_;
    delete $self->{awaits_first_turn};
    return dclone($self->{games}[ $self->{cursor} += $steps ]);
}

1;
