"""List the public items in the given folders of rustdoc's pages, with their signatures, members and traits.

Pages are all that stable rustdoc writes. Each line says one thing, so that a change which breaks no caller (a new
method, `const`, another name for a parameter) takes no line away.
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMMON_TRAITS = {"Clone", "Copy", "Debug", "Default", "Display", "Eq", "FromStr", "Hash", "Ord", "Send", "Sync"}
# The compiler implements these unasked, and adds to them from version to version.
UNPROMISED_TRAITS = {"StructuralPartialEq", "TrivialClone"}
# The first release's list has these lines by mistake: a job has never been either. The list loses no line.
MISTAKES = ["ur_core::Job is Send", "ur_core::Job is Sync"]
HEADER = re.compile(
    r'<(?:section|span) id="(impl|method|tymethod|variant|structfield|associatedconstant|associatedtype)'
    r'[-.]([^"]*)"[^>]*>.*?<(h[34] class="code-header"|code)>(.*?)</(?:h[34]|code)>',
    re.S,
)


def text(markup: str) -> str:
    """Code on one line, without attributes. Another crate's `Error` or `Result` gains its module, as in `io::Error`."""
    markup = re.sub(r'<div class="code-attribute">.*?</div>|ⓘ', "", markup)
    markup = re.sub(r'title="\w+ (?:std|core)::(\w+)[\w:]*">(?=(?:Error|Result)<)', r">\1::", markup)
    code = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    code = " ".join(re.sub(r"(?m)^\s*// .*", "", code).split())
    return re.sub(r"(?<=\() |,? (?=\))|,(?= })|,$", "", code)


def without_parameter_names(signature: str) -> str:
    kept, parameter, brackets = "", "", ""
    for token in re.findall(r"->|::|: |, |.", signature):
        if token in ("(", "[", "<", "{"):
            brackets += token
        elif token in (")", "]", ">", "}"):
            brackets = brackets[:-1]
        if brackets == "(" and token == ": ":
            parameter = ""
        elif brackets in ("", "(") and token in ("(", ", ", ")") and (token != ")" or not brackets):
            kept, parameter = kept + parameter + token, ""
        else:
            parameter += token
    return kept + parameter


def function(name: str, signature: str, owner: str = "Self") -> Iterator[str]:
    signature = re.sub(r"\bSelf\b(?!::)", owner, signature.removeprefix("pub "))
    if signature.startswith("const "):
        yield f"{name} is const"
    signature = re.sub(r"\bfn \w+", "fn", signature.removeprefix("const "), count=1)
    yield f"{name}: {without_parameter_names(signature)}"


def declaration(item: str, kind: str, page: str) -> Iterator[str]:
    markup = page.partition('<pre class="rust item-decl"><code>')[2].partition("</code></pre>")[0]
    code = text(markup).removeprefix("pub ")
    if kind == "fn":
        yield from function(item, code)
    elif kind == "constant":
        yield f"{item}: {code.partition(': ')[2].partition(' = ')[0].removesuffix(';')}"
    elif kind == "type":
        yield f"{item} is {code.removesuffix(';')}"
    else:
        yield f"{item} is {re.split(r'[({;]', code)[0].strip()}"

    # Users may match all variants, name all fields or implement all required methods, so these lists cannot grow.
    is_closed = "#[non_exhaustive]" not in markup.partition("pub ")[0] and "/* private fields */" not in code
    own = page.partition('id="implementations"')[0]
    if kind == "trait":
        yield f"{item} requires only ({', '.join(sorted(re.findall(r' id=.tymethod[.]([a-z_0-9]+)', own)))})"
    elif kind in ("enum", "struct") and is_closed:
        names = re.findall(r' id="(?:variant|structfield)\.(\w+)"', own)
        yield f"{item} has only ({', '.join(sorted(names))})"
    for variant in re.findall(r' id="variant\.(\w+)\.fields"', own):
        if not re.search(rf"#\[non_exhaustive\]</div>\s*{variant}\b", markup):
            names = re.findall(rf' id="variant\.{variant}\.field\.(\w+)"', own)
            yield f"{item}::{variant} has only ({', '.join(sorted(names))})"


def members(item: str, page: str) -> Iterator[str]:
    """Its variants, fields, methods and constants. A method's signature is given with `Self` spelled out."""
    owner = "Self"
    own = re.split(r'id="(?:\w+-implementations|implementors|foreign-impls|deref-methods|aliased-type)', page)[0]
    for kind, anchor, _, markup in HEADER.findall(own):
        code, name = text(markup), f"{item}::{anchor.partition('-')[0]}"
        if kind == "impl":
            owner = re.sub(r"^impl(<.*?>)? | where .*", "", code)
            if code != f"impl {owner}":
                yield f"{item} has {code}"
        elif kind in ("method", "tymethod"):
            yield name
            yield from function(name, code, owner)
        elif kind == "variant" and "." in anchor:
            yield f"{name.replace('.field.', '::')}: {code.partition(': ')[2]}"
        elif kind == "variant":
            yield name
            if code != anchor:
                yield f"{name} is {code}"
        else:
            yield name
            yield f"{name}: {code.partition(': ')[2].partition(' = ')[0].replace('Self', owner)}"


def traits(item: str, page: str) -> Iterator[str]:
    """The traits that it implements, with their types. For a trait, the foreign types that implement it."""
    for title, section in re.findall(r'<h2 id="([\w-]+)"(.*?)(?=<h2 id=|$)', page, re.S):
        if title not in ("trait-implementations", "synthetic-implementations", "foreign-impls"):
            continue
        header = ""
        for kind, anchor, _, markup in HEADER.findall(section):
            if kind == "associatedtype":
                yield f"{item} has {header} with {text(markup)}"
            elif kind == "impl":
                header, trait = text(markup), re.split(r"\W", anchor)[0]
                is_unasked = title == "synthetic-implementations" and trait not in COMMON_TRAITS
                if is_unasked or trait in UNPROMISED_TRAITS or f"!{trait}" in header:
                    continue
                if trait in COMMON_TRAITS:
                    yield f"{item} is {trait}"
                if trait not in COMMON_TRAITS or not header.startswith("impl "):
                    yield f"{item} has {header}"


def main(crates: list[Path]) -> None:
    print(*MISTAKES, sep="\n")
    for crate in crates:
        index = (crate / "all.html").read_text(encoding="utf-8")
        for link, kind, path in re.findall(r'<li><a href="([\w/]*?(\w+)\.\w+\.html)">([\w:]+)</a>', index):
            item, page = f"{crate.name}::{path}", (crate / link).read_text(encoding="utf-8")
            print(item, *declaration(item, kind, page), *members(item, page), *traits(item, page), sep="\n")


main([Path(folder) for folder in sys.argv[1:]])
