#!/usr/bin/env python3
"""Reduces failures from IR with mir-reduce and with llvm-reduce, and writes that to benchmarks.md."""

import argparse
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean

from cases import CASES, run_llc, test_script
from manual import replace_section, table
from measure import BUILD, describe_machine, limit_resources, measure

# What llc-22 does with `llvm-stress-22 -size=200 -seed=N`: the triple, N, and a pattern for the failure.
FUZZED = [
    ("lanai", 1, "MBB exits via conditional branch/fall-through but ends with a barrier"),
    ("m68k", 2, "Illegal virtual register for instruction"),
    ("sparc", 1, r"Cannot select: \S+ \S+ = extract_vector_elt"),
    ("ve", 2, r"Cannot select: \S+ \S+ = vector_shuffle"),
    ("xcore", 1, "emitPrologue unsupported alignment"),
    ("xtensa", 11, "Error while trying to spill"),
]


@dataclass(frozen=True)
class Failure:
    name: str
    text: str
    command: list[str]
    match: str


@dataclass(frozen=True)
class Result:
    instructions: int
    bytes: int
    seconds: float


@dataclass(frozen=True)
class Row:
    name: str
    input: Result
    ours: Result
    theirs: Result | None
    to_mir: Result | None


def failures() -> list[Failure]:
    found = []
    for path in sorted(CASES.glob("*/input.ll")):
        case = json.loads((path.parent / "case.json").read_text())
        flags = [flag for flag in case["run_flags"] if not re.match("-(run-pass|start-|stop-)", flag)]
        found.append(Failure(path.parent.name, path.read_text(),
                             [case["llc"], *case["target_flags"], *flags, "-o", "/dev/null"], case["match"]))
    for triple, seed, match in FUZZED:
        text = subprocess.check_output(["llvm-stress-22", "-size=200", f"-seed={seed}"], text=True)
        found.append(Failure(f"stress-{triple}", text,
                             ["llc-22", f"-mtriple={triple}", "-verify-machineinstrs", "-o", "/dev/null"], match))
    return found


def weigh(path: Path, seconds: float) -> Result:
    """Both reducers' results are printed by opt, so that their layout makes no difference."""
    text = subprocess.check_output(["opt-22", "-S", path], text=True)
    text = re.sub(r"(?m)^(source_filename .*|;.*|)\n| +; preds .*", "", text)
    return Result(len(re.findall(r"(?m)^  [^ \]]", text)), len(text), seconds)


def reduce(failure: Failure, argv: list[str], folder: Path, limit: float) -> Result | None:
    output = folder / "output.ll"
    output.unlink(missing_ok=True)
    usage = measure(argv, folder, limit)
    if usage.status != 0 or not output.exists():
        return None
    run = run_llc(failure.command, output)
    return weigh(output, usage.seconds) if run.returncode and re.search(failure.match, run.stderr) else None


def compare(failure: Failure, folder: Path, limit: float) -> Row:
    (folder / "input.ll").write_text(failure.text)
    (folder / "test.sh").write_text(test_script(failure.command, failure.match, crashes=True))
    (folder / "test.sh").chmod(0o755)
    ours = [str(BUILD / "mir-reduce"), "input.ll", "-j2"]
    ir = reduce(failure, [*ours, "-o", "output.ll", "--", *failure.command], folder, limit)
    whole = measure([*ours, "--stats=stats.json", "--", *failure.command], folder, limit)
    if not ir or whole.status != 0:
        raise SystemExit(f"mir-reduce gave no result for {failure.name}")
    statistics = json.loads((folder / "stats.json").read_text())
    after = statistics["after"]
    to_mir = Result(after["instructions"], after["bytes"], whole.seconds) if statistics["language"] == "MIR" else None
    theirs = reduce(failure, ["llvm-reduce-22", "input.ll", "-j=2", "-o", "output.ll", "--test=./test.sh"],
                    folder, limit)
    return Row(failure.name, weigh(folder / "input.ll", 0), ir, theirs, to_mir)


def cells(row: Row) -> list[str]:
    def figures(result: Result | None) -> str:
        return f"{result.instructions} / {result.bytes:,} / {result.seconds:.2f}" if result else "no result"

    return [row.name, f"{row.input.instructions} / {row.input.bytes:,}", figures(row.ours), figures(row.theirs),
            figures(row.to_mir) if row.to_mir else "IR only"]


def summary(rows: list[Row]) -> str:
    pairs = [(row.theirs, row.ours) for row in rows if row.theirs]
    instructions, size, seconds = (
        geometric_mean(getattr(theirs, field) / getattr(ours, field) for theirs, ours in pairs)
        for field in ["instructions", "bytes", "seconds"])
    return (f"On the {len(pairs)} cases of {len(rows)} that both reduce, by geometric mean, llvm-reduce leaves "
            f"{instructions:.2f}× the instructions\nand {size:.2f}× the bytes, and takes {seconds:.0f}× the time.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path, metavar="FOLDER", help="where benchmarks.md is")
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="CASE", help="such as 'stress-*'")
    parser.add_argument("--limit", type=float, default=180, help="seconds for one reduction (default: 180)")
    options = parser.parse_args()
    limit_resources()
    machine = describe_machine()
    rows = []
    for failure in failures():
        if any(fnmatch(failure.name, pattern) for pattern in options.patterns):
            with tempfile.TemporaryDirectory() as folder:
                rows.append(compare(failure, Path(folder), options.limit))
            print(*cells(rows[-1]), sep="\t", flush=True)
    if any(row.theirs for row in rows):
        replace_section(options.docs / "benchmarks.md", "ir", [
            f"Measured {machine}.", summary(rows), "Instructions / bytes / seconds.",
            table(["case", "input", "mir-reduce", "llvm-reduce", "mir-reduce, on to MIR"], map(cells, rows))])


if __name__ == "__main__":
    main()
