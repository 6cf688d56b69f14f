#!/usr/bin/env python3
"""Reduces generated programs that a packaged llc miscompiles, and checks each result by running it."""

import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from manual import replace_section, table
from measure import BUILD, ROOT, describe_machine, limit_resources, measure


@dataclass(frozen=True)
class Case:
    seed: int
    release: int
    architecture: str
    flags: tuple[str, ...] = ()

    def command(self) -> list[str]:
        return [f"llc-{self.release}", f"-mtriple={self.architecture}-linux-gnu", *self.flags,
                "-relocation-model=pic"]


@dataclass(frozen=True)
class Result:
    before: int  # instructions
    after: int
    seconds: float


RISCV = ("-mattr=+m,+a,+f,+d,+c", "-target-abi=lp64d")
CASES = [Case(1, 22, "aarch64"), Case(5, 22, "aarch64"), Case(20, 22, "aarch64"), Case(31, 19, "aarch64"),
         Case(10, 16, "aarch64"), Case(28, 16, "aarch64"), Case(10, 13, "aarch64"),
         Case(3, 16, "riscv64", RISCV), Case(9, 14, "x86_64")]
# It gets every one of these programs right.
WITNESS = Case(0, 22, "x86_64", ("-O0",))


def exits_with_0(case: Case, folder: Path) -> bool:
    subprocess.run([*case.command(), "-filetype=obj", "output.ll", "-o", "output.o"], cwd=folder, check=True)
    subprocess.run(["clang-22", f"--target={case.architecture}-linux-gnu", "-fuse-ld=lld", "-static", "output.o",
                    "-o", "program"], cwd=folder, check=True)
    return measure([f"qemu-{case.architecture}", "./program"], folder, 10).status == 0


def reduce(case: Case, folder: Path, limit: float) -> Result | None:
    program = subprocess.check_output([str(ROOT / "tests/data/programs/generate.py"), str(case.seed)])
    (folder / "input.ll").write_bytes(program)
    usage = measure([str(BUILD / "mir-reduce"), "input.ll", "--run", "-j2", "-o", "output.ll", "--stats=stats.json",
                     "--", *case.command()], folder, limit)
    if usage.status != 0 or not (folder / "stats.json").exists():
        return None
    if exits_with_0(case, folder) or not exits_with_0(WITNESS, folder):
        return None
    statistics = json.loads((folder / "stats.json").read_text())
    return Result(statistics["before"]["instructions"], statistics["after"]["instructions"], usage.seconds)


def cells(case: Case, result: Result | None) -> list[str]:
    figures = [f"{result.before:,}", str(result.after), f"{result.seconds:.1f}"] if result else ["no result"] * 3
    return [f"llc-{case.release}, {case.architecture}, seed {case.seed}", *figures]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path, metavar="FOLDER", help="where benchmarks.md is")
    parser.add_argument("--limit", type=float, default=180, help="seconds for one reduction (default: 180)")
    options = parser.parse_args()
    limit_resources()
    machine = describe_machine()
    results = []
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            results.append(reduce(case, Path(folder), options.limit))
        print(*cells(case, results[-1]), sep="\t", flush=True)
    reduced = [result for result in results if result]
    if reduced:
        replace_section(options.docs / "benchmarks.md", "wrong-code", [
            f"Measured {machine}.",
            f"{len(reduced)} of {len(CASES)} are reduced. The median result has "
            f"{median(result.after for result in reduced):g} instructions, and takes "
            f"{median(result.seconds for result in reduced):.1f} seconds.",
            table(["case", "instructions before", "after", "seconds"], map(cells, CASES, results))])
    return 0 if len(reduced) == len(CASES) else 1


if __name__ == "__main__":
    raise SystemExit(main())
