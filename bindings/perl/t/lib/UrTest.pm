package UrTest;

use 5.014;
use strict;
use warnings;

use Exporter qw(import);
use Test::More;

our @EXPORT = qw(croaks scripted slurp spew run_perl wire START);    ## no critic (ProhibitAutomaticExportation)

use constant START => '4xx2/8/4xx2 l 7 0 7 0';

# No test may warn.
$SIG{__WARN__} = sub { fail("a warning: @_") };    ## no critic (RequireLocalizedPunctuationVars)

# The code must die with this text or pattern in its message.
sub croaks(&$;$) {    ## no critic (ProhibitSubroutinePrototypes)
    my ($code, $expected, $name) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;    ## no critic (ProhibitPackageVars)
    my $death = eval { $code->(); 1 } ? 'it lived' : $@;
    return like($death, ref $expected ? $expected : qr/\AGame::RoyalUr[\w:]*: .*\Q$expected/s, $name // "croaks: $expected");
}

sub scripted {
    my ($position, $rolls, @more) = @_;
    return Game::RoyalUr->new(position => $position, script => [ map { ref $_ ? $_ : { roll => $_ } } @{$rolls} ], @more);
}

sub wire {
    my @moves = @_;
    return join q{ }, map { $_->from . q{-} . $_->to } @moves;
}

sub slurp {
    my ($path) = @_;
    open my $file, '<:raw', $path or BAIL_OUT("cannot read $path: $!");
    my $text = do { local $/ = undef; <$file> };
    close $file;
    return $text;
}

sub spew {
    my ($path, $text) = @_;
    open my $file, '>:raw', $path or BAIL_OUT("cannot write $path: $!");
    print {$file} $text;
    close $file or BAIL_OUT("cannot write $path: $!");
    return $path;
}

# Runs another perl on this input, and returns its exit status, output and errors.
sub run_perl {
    my ($input, @arguments) = @_;
    require File::Temp;
    require POSIX;
    my $folder = File::Temp->newdir;
    spew("$folder/in", $input);
    my $child = fork // BAIL_OUT("cannot fork: $!");
    if (!$child) {
        open STDIN,  '<', "$folder/in"  or POSIX::_exit(127);
        open STDOUT, '>', "$folder/out" or POSIX::_exit(127);
        open STDERR, '>', "$folder/err" or POSIX::_exit(127);
        exec $^X, (map {"-I$_"} grep { !ref } @INC), @arguments or POSIX::_exit(127);
    }
    waitpid $child, 0;
    return ($? & 127 ? "signal $?" : $? >> 8, slurp("$folder/out"), slurp("$folder/err"));
}

1;
