"""The cases in tests/cases, and the real llc's opinion of a reduced one."""

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from measure import ROOT

CASES = ROOT / "tests" / "cases"


@dataclass(frozen=True)
class Size:
    instructions: int
    blocks: int
    bytes: int


class Case:
    def __init__(self, name: str) -> None:
        description = json.loads((CASES / name / "case.json").read_text())
        self.name = name
        self.llc: str = description["llc"]
        self.target: list[str] = description["target_flags"]
        self.match: str = description["match"]
        self.crashes: bool = description["kind"] == "crash"
        self.command: list[str] = [self.llc, *self.target, *description["run_flags"],
                                   "-o", "/dev/null" if self.crashes else "-"]

    def input(self) -> Path:
        return Path(subprocess.check_output([ROOT / "scripts" / "case-input", self.name], text=True).strip())

    def command_form(self) -> list[str]:
        """What follows the input on mir-reduce's command line, when it is given no script."""
        return [*([] if self.crashes else [f"--match={self.match}"]), "--", *self.command]

    def shows_failure(self, path: Path) -> bool:
        run = run_llc(self.command, path)
        shown = run.stderr if self.crashes else run.stdout
        return (run.returncode != 0) == self.crashes and re.search(self.match, shown) is not None

    def size(self, path: Path) -> Size | None:
        """Counted in llc's own print of the file; None if its parser or verifier objects."""
        run = run_llc([self.llc, *self.target, "-run-pass=none", "-o", "-"], path)
        if run.returncode != 0:
            return None
        bodies = "".join(re.findall(r"^body:[^\n]*\n(.*?)^\.\.\.$", run.stdout, re.M | re.S))
        return Size(instructions=len(re.findall(r"^ {4,}(?!successors:|liveins:)[^ ;}\n]", bodies, re.M)),
                    blocks=len(re.findall(r"^  bb\.\d", bodies, re.M)),
                    bytes=len(re.sub(rb"(?m)^[ \t]*([#;].*)?\n", b"", path.read_bytes())))


def test_script(command: list[str], match: str, crashes: bool) -> str:
    """The test as a user of llvm-reduce would write it. Each run adds a byte to ./runs."""
    return "\n".join([
        "#!/bin/sh",
        "printf . >>runs",
        "export LLVM_DISABLE_SYMBOLIZATION=1",
        f'output=$(timeout 10 {shlex.join(command)} "$1" 2>&1)',
        f"[ $? {'-ne' if crashes else '-eq'} 0 ] || exit 1",
        f'printf %s "$output" | grep -qzP -e {shlex.quote(match)}\n',
    ])


def run_llc(command: list[str], path: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*command, path], capture_output=True, text=True, errors="replace", timeout=120,
                          env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"})


def find_cases(patterns: list[str]) -> list[Case]:
    names = sorted(path.parent.name for path in CASES.glob("*/case.json"))
    return [Case(name) for name in names if any(fnmatch(name, pattern) for pattern in patterns)]
