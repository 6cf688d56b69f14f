#!/usr/bin/env python3
"""Reduces each case with mir-reduce, three ways, and with llvm-reduce, and saves the figures."""

import argparse
import json
import shutil
import signal
import tempfile
from dataclasses import asdict, dataclass
from enum import Enum
from pathlib import Path

from cases import Case, Size, find_cases, test_script
from measure import BUILD, Usage, describe_machine, limit_resources, measure

FORMAT_VERSION = 1


class Setup(Enum):
    COMMAND = "command"
    COMMAND_J1 = "command-j1"
    SCRIPT = "script"
    LLVM_REDUCE = "llvm-reduce"


@dataclass(frozen=True)
class Result:
    fault: str | None  # why there is no usable result
    size: Size | None
    runs: int
    seconds: float
    peak_bytes: int


def command_line(case: Case, setup: Setup) -> list[str]:
    files = ["input.mir", "-o", "output.mir"]
    if setup is Setup.LLVM_REDUCE:
        return [case.llc.replace("llc", "llvm-reduce"), *files, "-x=mir", "--test=./test.sh", *case.target]
    ours = [str(BUILD / "mir-reduce"), *files, "-j", "1" if setup is Setup.COMMAND_J1 else "2"]
    if setup is Setup.SCRIPT:
        return [*ours, "--test=./test.sh", f"--llc={case.llc}", *(f"--llc-arg={flag}" for flag in case.target)]
    return [*ours, "--stats=stats.json", *case.command_form()]


def find_fault(case: Case, usage: Usage, output: Path) -> str | None:
    if usage.status is None:
        return "out of time"
    if usage.status < 0:
        return f"died of {signal.Signals(-usage.status).name}"
    if usage.status != 0 or not output.exists():
        return f"no result, exit {usage.status}"
    if case.size(output) is None:
        return "invalid result"
    return None if case.shows_failure(output) else "lost the failure"


def count_runs(folder: Path) -> int:
    if (folder / "stats.json").exists():
        return int(json.loads((folder / "stats.json").read_text())["runs"])
    return (folder / "runs").stat().st_size


def reduce(case: Case, setup: Setup, limit: float) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copyfile(case.input(), folder / "input.mir")
        (folder / "runs").touch()
        (folder / "test.sh").write_text(test_script(case.command, case.match, case.crashes))
        (folder / "test.sh").chmod(0o755)
        usage = measure(command_line(case, setup), folder, limit)
        fault = find_fault(case, usage, folder / "output.mir")
        return Result(fault, None if fault else case.size(folder / "output.mir"), count_runs(folder),
                      round(usage.seconds, 3), usage.own_peak_bytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="CASE", help="such as 'wasm-*'")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE.json")
    parser.add_argument("--limit", type=float, default=180, help="seconds for one reduction (default: 180)")
    options = parser.parse_args()
    cases = find_cases(options.patterns)
    if not cases:
        parser.error("no such case")

    limit_resources()
    rows: list[dict[str, object]] = []
    data = {"version": FORMAT_VERSION, "machine": describe_machine(), "limit": options.limit, "cases": rows}
    failed = False
    for case in cases:
        size = case.size(case.input())
        assert size, f"{case.name} is not valid MIR"
        rows.append({"name": case.name, "input": asdict(size)})
        for setup in Setup:
            result = reduce(case, setup, options.limit)
            rows[-1][setup.value] = asdict(result)
            failed |= result.fault is not None and setup is not Setup.LLVM_REDUCE
            print(f"{case.name:<26}{setup.value:<12}{result.seconds:8.2f} s  {result.fault or result.size}",
                  flush=True)
        # Saved after each case, so that stopping a long run loses little.
        options.output.write_text(json.dumps(data, indent=1) + "\n")
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
