"""The time and memory that a process takes, as Linux reports them."""

import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    errors: str
    seconds: float
    cpu_seconds: float
    peak_mb: int


def peak_mb(pid: int | str = "self") -> int:
    """The most resident memory that a running process has had, since its start or `forget_peak`."""
    return _status_mb(pid, "VmHWM")


def resident_mb(pid: int | str = "self") -> int:
    return _status_mb(pid, "VmRSS")


def cpu_seconds(pid: int) -> float:
    """Of a running process, with the children that it has waited for."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def forget_peak(pid: int | str = "self") -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def finished(command: list[str], **options: Any) -> Finished:
    """Linux counts the caller's own memory into a child's peak, so call it from a small process."""
    with TemporaryFile("w+", encoding="utf-8") as output, TemporaryFile("w+", encoding="utf-8") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, **options)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        cpu_seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
        return Finished(process.returncode, output.read(), errors.read(), seconds, cpu_seconds, peak)


def _status_mb(pid: int | str, field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024
