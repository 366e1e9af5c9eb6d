"""Jobs for the programs that mk/bench.mk builds."""

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .model import ABIS, THREADS, Job, Row, Runtime


def sample_case(program: Path, row: Row, batch_ms: float, runtime: Runtime) -> float:
    return float(runtime.run("timeout", "20", program, row.name, row.threads, str(batch_ms)).split()[0])


def cases_of(program: Path, ours: Runtime) -> list[tuple[str, str]]:
    ours.check_serves(program)
    return [(name, kind) for name, _, kind in (line.partition("\t") for line in ours.run(program).splitlines())]


def micro(build: Path, abi: str, ours: Runtime, batch_ms: float) -> Iterator[Job]:
    program = build / abi / "micro"
    for name, kind in cases_of(program, ours):
        for threads in ("idle",) if kind == "memory" else THREADS:
            row = Row(name, abi, threads, "bytes" if kind == "memory" else "ns", unrelated_objects=kind == "private")
            yield Job(row, partial(sample_case, program, row, batch_ms))


def time_command(runtime: Runtime, *command: str | Path, cwd: Path | None = None) -> tuple[float, str]:
    """A whole process's milliseconds, and its output."""
    started = time.perf_counter()
    output = runtime.run(*command, cwd=cwd)
    return (time.perf_counter() - started) * 1e3, output


def startup(build: Path, abi: str) -> Iterator[Job]:
    program = build / abi / "startup"
    if program.exists():
        yield Job(
            Row("start-up/time", abi, "one", "ms"), lambda on: min(time_command(on, program)[0] for _ in range(5))
        )
        yield Job(Row("start-up/peak memory", abi, "one", "KB"), lambda on: float(on.run(program)))


def on_base(build: Path, ours: Runtime) -> Iterator[Job]:
    program = build / "inventory"
    for name, _ in cases_of(program, ours):
        row = Row(name, "gnustep-2.2", "idle")
        yield Job(row, partial(sample_case, program, row, 1))


def forwarding(build: Path, abi: str, ours: Runtime) -> Iterator[Job]:
    """The one comparison of two binaries: our root-class library against the Base that goes with the peer."""
    root, base = build / "forwarding-root", build / f"forwarding-{ABIS[abi].lower()}"

    def sample(row: Row, runtime: Runtime) -> float:
        return sample_case(root if runtime is ours else base, row, 1, runtime)

    for name, _ in cases_of(root, ours):
        row = Row(name, abi, "idle")
        yield Job(row, partial(sample, row))


def send_instructions(library: Path, objdump: str) -> int:
    """Counts objc_msgSend's instructions up to its first indirect jump: a cache hit falls straight through to it."""
    symbols = subprocess.check_output([objdump, "--dynamic-syms", library], text=True).splitlines()
    start = next(int(line.split()[0], 16) for line in symbols if line.endswith(" objc_msgSend"))
    window = [f"--start-address={start}", f"--stop-address={start + 512}"]
    listing = subprocess.check_output([objdump, "-d", "--no-show-raw-insn", *window, library], text=True)
    instructions = [line.split(":\t")[1].split() for line in listing.splitlines() if ":\t" in line]
    return next(
        count
        for count, words in enumerate(instructions, 1)
        if words[0] == "br" or ("jmp" in words and words[-1].startswith("*"))
    )
