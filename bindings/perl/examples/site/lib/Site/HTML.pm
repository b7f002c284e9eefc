package Site::HTML;

# The site's few tags.

use 5.014;
use strict;
use warnings;

use Exporter       qw(import);
use HTML::Entities qw(encode_entities);

our @EXPORT_OK = qw(button escaped form list page);

sub escaped {
    my ($text) = @_;
    return encode_entities($text, q{<>&"'});
}

sub button {
    my @name_value_and_label = @_;
    return sprintf '<button name="%s" value="%s">%s</button>', map { escaped($_) } @name_value_and_label;
}

sub form {
    my ($action, $html) = @_;
    return qq{<form method="post" action="$action">$html</form>};
}

sub list {
    my @sentences = @_;
    return join q{}, '<ul>', (map { '<li>' . escaped($_) . '</li>' } @sentences), '</ul>';
}

sub page {
    my ($title, $html) = @_;
    $title = escaped($title);
    return <<"HTML";
<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>$title</title>
<style>
  body { font: 16px/1.5 system-ui, sans-serif; max-width: 60em; margin: 1em auto; padding: 0 1em }
  form { margin: 1em 0 }
  form button { font: inherit; margin: 2px 0; padding: .3em .8em }
</style>
<h1>$title</h1>
$html
<p><a href="/">All games</a></p>
</html>
HTML
}

1;
