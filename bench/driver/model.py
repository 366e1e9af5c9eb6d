"""The runtimes under test, the jobs that measure them and the rows that result."""

import os
import statistics
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

LIBOBJC2 = "libobjc2"
GCC = "GCC"
ABIS = {"gnustep-2.2": LIBOBJC2, "gnustep-1.9": LIBOBJC2, "gcc": GCC}
THREADS = ("one", "idle", "busy")
# Ratios this close to 1 are within the noise of a quiet machine.
TIE = 0.03


class Failure(Exception):
    """A benchmark crashed, hung or got a wrong result."""


class Runtime:
    """A library, and the folder in which it answers to both sonames."""

    def __init__(self, name: str, library: Path, folder: Path) -> None:
        self.name = name
        self.library = library.resolve(strict=True)
        self.folder = folder / name
        self.folder.mkdir()
        for soname in ("libobjc.so.4", "libobjc.so.4.6"):
            (self.folder / soname).symlink_to(self.library)
        # GNUstep ignores $HOME, so only this keeps its programs out of the user's own folders.
        config = self.folder / "GNUstep.conf"
        names = ("DEFAULTS_DIR", "CONFIG_FILE", "DIR_LIBRARY")
        config.write_text("".join(f"GNUSTEP_USER_{name}={self.folder / name.lower()}\n" for name in names))
        self.environment = {**os.environ, "LD_LIBRARY_PATH": str(self.folder), "GNUSTEP_CONFIG_FILE": str(config)}

    def run(self, *command: str | Path, cwd: Path | None = None) -> str:
        """Runs a command on this runtime and returns all that it printed."""
        try:
            done = subprocess.run(
                command, env=self.environment, cwd=cwd, capture_output=True, text=True, errors="replace", check=False
            )
        except OSError as error:
            raise Failure(str(error)) from error
        if done.returncode:
            raise Failure(f"status {done.returncode}: {done.stderr.strip()[-200:]}")
        return done.stdout + done.stderr

    def check_serves(self, program: Path) -> None:
        """Refuses a program that would load some other runtime, as one with a DT_RPATH does."""
        loaded = [line for line in self.run("ldd", program).splitlines() if "libobjc.so" in line]
        if not loaded or any(str(self.folder) not in line for line in loaded):
            raise SystemExit(f"bench: {program} does not load {self.library}: {loaded}")


@dataclass
class Row:
    """One measure on our runtime and, if it was given, on a peer. Smaller values are better."""

    name: str
    abi: str
    threads: str
    unit: str = "ns"
    unrelated_objects: bool = False
    ours: float | None = None
    peer: float | None = None
    failures: dict[str, str] = field(default_factory=dict)

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def peer_name(self) -> str:
        return ABIS[self.abi]

    @property
    def is_operation(self) -> bool:
        """Whether this times a single operation of the runtime, as opposed to a limit, a program or a size."""
        return self.family not in ("limit", "program", "bytes", "start-up", "debian", "base", "forwarding")

    @property
    def ratio(self) -> float | None:
        """How many times better ours is."""
        return self.peer / self.ours if self.ours and self.peer and self.family != "limit" else None


@dataclass
class Job:
    """A row, and how to take one sample of it on a runtime."""

    row: Row
    sample: Callable[[Runtime], float]


def ratios(rows: Iterable[Row]) -> list[float]:
    return [row.ratio for row in rows if row.ratio]


def mean_ratio(rows: Iterable[Row]) -> float | None:
    found = ratios(rows)
    return statistics.geometric_mean(found) if found else None
