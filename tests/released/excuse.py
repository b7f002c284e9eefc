"""Copy results from the standard input, turning the failures that the given file expects into skips."""

import re
import sys
from pathlib import Path


def expectations(path: Path) -> dict[str, str]:
    """The reason for each pattern."""
    reasons = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            pattern, _, reason = line.rpartition(" | ")
            if not pattern or not reason.strip():
                sys.exit(f"{path}: expected 'TEST | REASON', not: {line}")
            reasons[pattern.strip()] = reason.strip()
    return reasons


def matches(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), name))


results = [line.rstrip("\n").split("\t") for line in sys.stdin]
excuses: dict[str, str] = {}
for pattern, reason in expectations(Path(sys.argv[1])).items():
    outcomes = {outcome for outcome, name, _ in results if matches(pattern, name)}
    if outcomes == {"passed"}:
        print("failed", pattern, "it passes, so take it out of expected-failures", sep="\t")
    excuses |= {name: reason for _, name, _ in results if matches(pattern, name)}

listed: set[str] = set()
for outcome, name, reason in results:
    if outcome != "failed" or name not in excuses:
        print(outcome, name, reason, sep="\t")
    elif name not in listed:
        listed.add(name)
        print("skipped", name, f"expected to fail: {excuses[name]}", sep="\t")
