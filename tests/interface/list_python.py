"""List the package's public names, with a line for each parameter, so that a signature may grow."""

import enum
import importlib
import inspect
import pkgutil

import game_royalur

MODULES = [module.name for module in pkgutil.iter_modules(game_royalur.__path__) if not module.name.startswith("_")]
# Only the library makes these, so their fields are promised, and not their constructors.
RESULTS = {
    *("Analysis", "MatchResult", "RankedMove", "Result", "Review", "SideReview", "Turn", "TurnReview"),
    *("CurvePoint", "DealResult", "Event", "Meld", "Trick", "View"),
    *("Mistake", "PlayedGame", "ReportCard", "Standings", "Tally"),
}
BASES = {"Env", "Error", "Exception", "Sequence", "ValueError", "VectorEnv", "str"}
PROTOCOLS = {"__contains__", "__getitem__", "__iter__", "__len__", "_repr_html_", "_repr_svg_"}


def parameters(name, function):
    try:
        listed = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    except ValueError:
        return
    required = [one.name for one in listed if one.default is one.empty and not one.kind.name.startswith("VAR")]
    yield f"{name} requires ({', '.join(required)})"
    for place, one in enumerate(listed):
        where = f"at {place}" if one.kind.name.startswith("POSITIONAL") else one.kind.name.lower()
        default = "" if one.default is one.empty else f"={one.default!r}"
        yield f"{name}({one.name}{default}) {where}"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("game_royalur")]
    yield from (f"{name} extends {base.__name__}" for base in kind.__mro__[1:] if base.__name__ in BASES)
    if kind.__name__ not in RESULTS and not issubclass(kind, enum.Enum):
        yield from parameters(name, kind)
    for member in {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}:
        if member in PROTOCOLS or not member.startswith("_"):
            yield f"{name}.{member}"
            if member not in PROTOCOLS and inspect.isroutine(getattr(kind, member, None)):
                yield from parameters(f"{name}.{member}", getattr(kind, member))


for suffix in ["", *(f".{module}" for module in MODULES)]:
    module = importlib.import_module(f"game_royalur{suffix}")
    for public in module.__all__:
        name, value = f"ur{suffix}.{public}", getattr(module, public)
        print(name)
        if inspect.isclass(value):
            print(*members(name, value), sep="\n")
        elif inspect.isroutine(value):
            print(*parameters(name, value), sep="\n")
