"""Run a test harness, and add a line for each of its tests to the file $RESULTS, as `record` in common.sh does.

    tally.py cargo test ...
    tally.py perl ... FILE.t
    tally.py node --test ...
    tally.py PYTHON -m pytest ...

A failed test is only recorded. It is the suite that fails, at its end.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, NamedTuple
from xml.etree import ElementTree


class Result(NamedTuple):
    outcome: str  # passed, failed or skipped
    name: str
    reason: str = ""


def shown(source: IO[str] | None, screen: IO[str]) -> str:
    """All that `source` gives, which is also shown as it comes."""
    lines = []
    for line in source or ():
        print(line, end="", file=screen, flush=True)
        lines.append(line)
    return "".join(lines)


def cargo(command: list[str]) -> Iterator[Result]:
    """A Rust test cannot skip itself, so it passes after a notice from `ur_testkit::skip`."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, errors="replace")
    with ThreadPoolExecutor() as threads:
        output, errors = threads.map(shown, (process.stdout, process.stderr), (sys.stdout, sys.stderr))
    notices = dict(re.findall(r"SKIPPED (\S+): (.*)", errors))
    verdicts = re.findall(r"^test (.+) \.\.\. (ok|FAILED|ignored)(?:, (.*))?$", output, re.M)
    for name, verdict, reason in verdicts:
        if verdict == "FAILED":
            yield Result("failed", name)
        elif verdict == "ignored":
            yield Result("skipped", name, reason)
        elif name in notices:
            yield Result("skipped", name, notices.pop(name))
        else:
            yield Result("passed", name)
    # These come from threads that a test started, which do not bear its name.
    yield from (Result("skipped", name, reason) for name, reason in notices.items())

    announced = sum(map(int, re.findall(r"^running (\d+) tests?$", output, re.M)))
    unexplained = process.wait() != 0 and all(verdict != "FAILED" for _, verdict, _ in verdicts)
    if unexplained or announced != len(verdicts) or not verdicts:
        yield Result("failed", "cargo test", f"status {process.returncode} after {len(verdicts)} of {announced} tests")


def perl(command: list[str]) -> Iterator[Result]:
    """Each assertion counts as a test. One inside a subtest is named after both."""
    file = command[-1]
    process = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace")
    if whole_skip := re.match(r"1\.\.0 # SKIP (.*)", process.stdout):
        yield Result("skipped", file, whole_skip[1])
        return

    inner: list[Result] = []
    failures = 0
    for indent, negation, text in re.findall(r"^( *)(not )?ok \d+ ?(?:- )?(.*)", process.stdout, re.M):
        name, is_skipped, reason = text.partition("# skip ")
        result = Result("failed" if negation else "skipped" if is_skipped else "passed", name.strip(), reason)
        if indent:
            inner.append(result)
            continue
        # A subtest's own line follows its assertions, and adds nothing if it only repeats their verdict.
        yield from (one._replace(name=f"{file}: {result.name}: {one.name}") for one in inner)
        if not inner or (negation and all(one.outcome != "failed" for one in inner)):
            yield result._replace(name=f"{file}: {result.name}")
        failures += bool(negation)
        inner = []

    # Test::More exits with the number of failures, unless the file died or broke its plan.
    if process.returncode != min(failures, 254) or not re.search(r"^1\.\.[1-9]", process.stdout, re.M):
        yield Result("failed", f"{file}: runs to its end", f"status {process.returncode}")


def junit(harness: str, command: Callable[[str], list[str]]) -> Iterator[Result]:
    """Runs the command that writes its report to a file of the name that it is given."""
    with tempfile.NamedTemporaryFile(suffix=".xml") as report:
        status = subprocess.run(command(report.name)).returncode
        # Any other status means that the harness was stopped, was misused or found no tests.
        cases = list(ElementTree.parse(report.name).iter("testcase")) if status in (0, 1) else []
    failures = [case for case in cases if case.find("failure") is not None or case.find("error") is not None]
    if not cases or (status and not failures):
        yield Result("failed", harness, f"status {status}")
    for case in cases:
        name = "::".join(filter(None, (case.get("file"), case.get("name"))))
        if case in failures:
            yield Result("failed", name)
        elif (skip := case.find("skipped")) is not None:
            yield Result("skipped", name, skip.get("message", ""))
        else:
            yield Result("passed", name)


def pytest(command: list[str]) -> Iterator[Result]:
    return junit("pytest", lambda report: [*command, f"--junit-xml={report}", "-o", "junit_family=xunit1"])


def node(command: list[str]) -> Iterator[Result]:
    reporters = ["--test-reporter=spec", "--test-reporter-destination=stdout", "--test-reporter=junit"]
    return junit("node", lambda report: [command[0], *reporters, f"--test-reporter-destination={report}", *command[1:]])


def main(command: list[str]) -> None:
    harness = {"cargo": cargo, "perl": perl, "node": node}.get(command[0], pytest)
    results = list(harness(command))
    with open(os.environ["RESULTS"], "a", encoding="utf-8") as file:
        for result in results:
            print(*(" ".join(field.split()) for field in result), sep="\t", file=file)


if __name__ == "__main__":
    main(sys.argv[1:])
