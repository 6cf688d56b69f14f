#!/usr/bin/env python3
"""Measures how mir-reduce's own time and memory grow with the input, and writes that to benchmarks.md."""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from cases import Case, find_cases
from large_module import large_module_table
from manual import megabytes, replace_section, table
from measure import BUILD, Usage, describe_machine, limit_resources, measure
from shapes import NEEDLE, SHAPES

SIZES = [5_000, 50_000]
TURN = 100_000  # instructions
ROUNDS = 10
PHASES = ["parse", "analyse", "edit", "print"]
LIMIT_SECONDS = 600


def reduce(path: Path, arguments: list[str]) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        usage = measure([str(BUILD / "mir-reduce"), str(path), "-j2", *arguments], Path(folder), LIMIT_SECONDS)
    if usage.status != 0:
        raise SystemExit(f"mir-reduce {path} {' '.join(arguments)} ended with status {usage.status}")
    return usage


def time_phases(paths: list[Path]) -> list[dict[str, float]]:
    """The files take turns of equal work, so that the machine's slow spells fall on both alike."""
    rounds = [[json.loads(subprocess.check_output([BUILD / "bench" / "phases", path, str(TURN // instructions)]))
               for instructions, path in zip(SIZES, paths)] for _ in range(ROUNDS)]
    return [{phase: statistics.mean(run[phase] for run in runs) for phase in PHASES} for runs in zip(*rounds)]


def measure_shape(shape: str, folder: Path) -> list[list[str]]:
    paths = [folder / f"{instructions}.mir" for instructions in SIZES]
    for instructions, path in zip(SIZES, paths):
        path.write_text("\n".join(SHAPES[shape](instructions)) + "\n")
    timings = time_phases(paths)
    rows = []
    for instructions, path, seconds in zip(SIZES, paths, timings):
        growth = sum(seconds.values()) / sum(timings[0].values())
        usage = reduce(path, [f"--match={NEEDLE}", "--", "llc-22", "-mtriple=x86_64", "-run-pass=none", "-o", "-"])
        rows.append([shape, f"{instructions:,}", megabytes(path.stat().st_size),
                     *(f"{1000 * seconds[phase]:.1f}" for phase in PHASES),
                     f"{growth:.1f}×" if instructions != SIZES[0] else "",
                     f"{usage.seconds:.1f}", megabytes(usage.own_peak_bytes)])
        print(*rows[-1], sep="\t", flush=True)
    return rows


def cpu_share(cases: list[Case]) -> str:
    shares: dict[str, float] = {}
    own = total = 0.0
    for case in cases:
        usage = reduce(case.input(), ["--no-warm", *case.command_form()])
        spent = usage.own_cpu_seconds + usage.children_cpu_seconds
        own, total = own + usage.own_cpu_seconds, total + spent
        shares[case.name] = usage.own_cpu_seconds / spent
        print(f"{case.name}\t{shares[case.name]:.1%} of {spent:.1f} s", flush=True)
    worst = max(shares, key=shares.__getitem__)
    return (f"Reducing {len(cases)} cases with `--no-warm` took {total:.1f} seconds of CPU time, of which\n"
            f"mir-reduce's own processes used {own / total:.1%}. Its largest share was {shares[worst]:.1%}, on `{worst}`.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path, metavar="FOLDER", help="where benchmarks.md is")
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="CASE", help="for the share of CPU time")
    options = parser.parse_args()
    cases = find_cases(options.patterns)
    if not cases:
        parser.error("no such case")

    limit_resources()
    machine = describe_machine()
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for shape in SHAPES for row in measure_shape(shape, Path(folder))]
        modules = large_module_table(Path(folder))
    replace_section(options.docs / "benchmarks.md", "scaling", [
        f"Measured {machine}.",
        table(["shape", "instructions", "file MB", *(f"{phase} ms" for phase in PHASES), "growth",
               "reduction s", "peak MB"], rows),
        cpu_share(cases),
        "From IR with debug info, all the way to MIR:", modules])


if __name__ == "__main__":
    main()
