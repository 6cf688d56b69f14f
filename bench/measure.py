"""Runs one command and measures it; describes the machine."""

import contextlib
import datetime
import os
import re
import resource
import select
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")
MEMORY_LIMIT = 8 << 30
SAMPLE_SECONDS = 0.01


@dataclass(frozen=True)
class Usage:
    status: int | None  # negative for a signal; None if stopped at the time limit
    seconds: float
    own_cpu_seconds: float
    children_cpu_seconds: float
    own_peak_bytes: int


def peak_memory(pid: int) -> int:
    """The high-water mark of one process; wait4() would give that of its largest child."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 if found else 0


def cpu_seconds(pid: int) -> tuple[float, float]:
    """What a process has used itself, and what the children it waited for have."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system, child_user, child_system = (int(f) / os.sysconf("SC_CLK_TCK") for f in fields[11:15])
    return user + system, child_user + child_system


def supervisor_cpu_seconds(pid: int) -> dict[int, float]:
    """What each of mir-reduce's supervisors, the parents of its tests, has used itself."""
    used = {}
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with contextlib.suppress(OSError):
            if Path(f"/proc/{child}/comm").read_text() == "test-supervisor\n":
                used[int(child)] = int(Path(f"/proc/{child}/schedstat").read_text().split()[0]) / 1e9
    return used


def limit_resources() -> None:
    """Children inherit these, so that a runaway llc cannot take the machine with it."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def measure(argv: list[str], folder: Path, limit: float) -> Usage:
    start = time.monotonic()
    child = subprocess.Popen(argv, cwd=folder, env=os.environ | {"TMPDIR": str(folder)},
                             stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL, start_new_session=True)
    exited = os.pidfd_open(child.pid)
    peak, finished = 0, False
    supervisors: dict[int, float] = {}
    try:
        while not finished and time.monotonic() - start < limit:
            peak = max(peak, peak_memory(child.pid))
            supervisors |= supervisor_cpu_seconds(child.pid)
            finished = bool(select.select([exited], [], [], SAMPLE_SECONDS)[0])
        seconds = time.monotonic() - start
        own, children = cpu_seconds(child.pid)
    finally:
        os.close(exited)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        status = child.wait()
    supervising = sum(supervisors.values())
    return Usage(status if finished else None, seconds, own + supervising, children - supervising, peak)


def describe_machine() -> str:
    """Call before measuring, since it includes the load."""
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (f"{datetime.date.today()} on {len(os.sched_getaffinity(0))} cores of "
            f"{model[1] if model else os.uname().machine}, "
            f"with a load average of {os.getloadavg()[0]:.1f} at the start")
