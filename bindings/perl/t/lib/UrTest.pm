package UrTest;

use 5.014;
use strict;
use warnings;

use Exporter qw(import);
use IO::File;
use IPC::Open3 qw(open3);
use Test::More;

our @EXPORT = qw(croaks needs_unix scripted slurp spew streams run_perl wire START);    ## no critic (ProhibitAutomaticExportation)

use constant START => '4xx2/8/4xx2 l 7 0 7 0';

# No test may warn.
$SIG{__WARN__} = sub { fail("a warning: @_") };    ## no critic (RequireLocalizedPunctuationVars)

# A terminal's options for reading this text, and writing to a string that is emptied first.
sub streams {
    my ($input, $output) = @_;
    ${$output} = q{};
    open my $in,  '<', \$input or BAIL_OUT($!);    ## no critic (RequireBriefOpen)
    open my $out, '>', $output or BAIL_OUT($!);    ## no critic (RequireBriefOpen)
    return (in => $in, out => $out);
}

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
    my $folder = File::Temp->newdir;

    # The command line of Windows would garble a program.
    my ($option) = grep { $arguments[$_] eq '-e' } keys @arguments;
    splice @arguments, $option, 2, spew("$folder/program", $arguments[ $option + 1 ]) if defined $option;

    my ($in, $out, $err) = map { IO::File->new(@{$_}) // BAIL_OUT("cannot open $_->[0]: $!") }
        [ spew("$folder/in", $input), 'r' ], [ "$folder/out", 'w' ], [ "$folder/err", 'w' ];
    waitpid open3('<&' . fileno $in, '>&' . fileno $out, '>&' . fileno $err, $^X, (map {"-I$_"} grep { !ref } @INC), @arguments), 0;
    my $status = $? & 127 ? "signal $?" : $? >> 8;
    return ($status, map { $^O eq 'MSWin32' ? s/\r\n/\n/gr : $_ } slurp("$folder/out"), slurp("$folder/err"));
}

# Skips the rest of a subtest or a file.
sub needs_unix {
    plan(skip_all => 'Windows has neither fork nor signals') if $^O eq 'MSWin32';
    return;
}

1;
