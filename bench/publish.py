#!/usr/bin/env python3
"""Turns what compare.py saved into the tables of benchmarks.md and the chart benchmarks.svg."""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from chart import draw_chart
from compare import Result, Setup
from manual import megabytes, replace_section, table
from results import Row, read_comparison

OUR_SETUPS = {Setup.COMMAND: "command, `-j2`", Setup.COMMAND_J1: "command, `-j1`", Setup.SCRIPT: "script, `-j2`"}
MEASURES: dict[str, Callable[[Result], float]] = {
    "instructions": lambda result: result.size.instructions if result.size else 0,
    "blocks": lambda result: result.size.blocks if result.size else 0,
    "bytes": lambda result: result.size.bytes if result.size else 0,
    "test runs": lambda result: result.runs,
    "time": lambda result: result.seconds,
    "memory": lambda result: result.peak_bytes,
}


def ratio(rows: list[Row], setup: Setup, value: Callable[[Result], float]) -> str:
    pairs = [(row.results[Setup.LLVM_REDUCE], row.results[setup]) for row in rows]
    ratios = [(value(theirs) or 1) / (value(ours) or 1) for theirs, ours in pairs if theirs.size and ours.size]
    return f"{geometric_mean(ratios):.1f}×" if ratios else "–"


def summary(rows: list[Row]) -> str:
    def solved(setup: Setup) -> str:
        return f"{sum(not row.results[setup].fault for row in rows)} of {len(rows)}"

    return table(["", "cases reduced", *MEASURES], [
        *([f"mir-reduce, {name}", solved(setup), *(ratio(rows, setup, value) for value in MEASURES.values())]
          for setup, name in OUR_SETUPS.items()),
        ["llvm-reduce, one core", solved(Setup.LLVM_REDUCE), *["1×"] * len(MEASURES)]])


def sizes(rows: list[Row]) -> str:
    def cell(result: Result) -> str:
        size = result.size
        return f"{size.instructions:,} / {size.blocks:,} / {size.bytes:,}" if size else str(result.fault)

    return table(["case", "input", "mir-reduce", "llvm-reduce"], (
        [row.name, f"{row.input.instructions:,} / {row.input.blocks:,} / {row.input.bytes:,}",
         cell(row.results[Setup.COMMAND]), cell(row.results[Setup.LLVM_REDUCE])] for row in rows))


def costs(rows: list[Row]) -> str:
    def seconds(result: Result) -> str:
        return f"({result.seconds:.2f})" if result.fault else f"{result.seconds:.2f}"

    def side_by_side(row: Row, cell: Callable[[Result], str]) -> str:
        both = (row.results[Setup.COMMAND], row.results[Setup.LLVM_REDUCE])
        return " / ".join("–" if result.fault else cell(result) for result in both)

    return table(["case", *OUR_SETUPS.values(), "llvm-reduce", "test runs", "peak MB"], (
        [row.name, *(seconds(row.results[setup]) for setup in Setup),
         side_by_side(row, lambda result: f"{result.runs:,}"),
         side_by_side(row, lambda result: megabytes(result.peak_bytes))] for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="FILE.json")
    parser.add_argument("docs", type=Path, metavar="FOLDER", help="where benchmarks.md is")
    options = parser.parse_args()
    comparison = read_comparison(options.data)
    rows = comparison.rows
    replace_section(options.docs / "benchmarks.md", "comparison", [
        f"Measured {comparison.machine}. Each reduction had {comparison.limit:g} seconds.",
        "Each ratio is llvm-reduce's figure over mir-reduce's, so more is better: the geometric mean over\n"
        "the cases that both reduce. llvm-reduce runs on one core, because its `-j` crashes on MIR.",
        summary(rows),
        "### Size", "Instructions / blocks / bytes.", sizes(rows),
        "### Time, test runs and memory",
        "Times are in seconds; one in brackets ended without a result. The last two columns give\n"
        "mir-reduce (command, `-j2`) / llvm-reduce.",
        costs(rows)])
    (options.docs / "benchmarks.svg").write_text(draw_chart(rows))


if __name__ == "__main__":
    main()
