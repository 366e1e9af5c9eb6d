"""Runs each benchmark on our library and on its peer in turn, and reports the ratios."""

import argparse
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import chart, debian, jobs, report
from .model import ABIS, GCC, LIBOBJC2, THREADS, Failure, Job, Runtime
from .targets import judge

FIGURES = re.compile(r"(<!-- figures: written by make bench -->\n).*(<!-- end of figures -->)", re.DOTALL)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.driver", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder of benchmark programs")
    parser.add_argument("--library", type=Path, required=True, help="our library")
    parser.add_argument("--arm64-library", type=Path, help="our arm64 library, to count a send's instructions")
    parser.add_argument("--peer", type=Path, nargs="*", default=[], help="libobjc2's library, GCC's, or both")
    parser.add_argument("--base", action="store_true", help="the programs on a Base for libobjc2 are built")
    parser.add_argument("--filter", type=re.compile, default="", help="a regular expression that names must contain")
    parser.add_argument("--abi", nargs="*", choices=ABIS, help="only these ABIs")
    parser.add_argument("--threads", nargs="*", choices=THREADS, help="only these threading modes")
    parser.add_argument("--quick", action="store_true", help="one short round, of the micro benchmarks only")
    parser.add_argument("--rounds", type=int, help="processes for each figure (3; 1 when quick)")
    parser.add_argument("--publish", type=Path, help="a page whose figures and chart to replace")
    options = parser.parse_args()
    for library in (options.library, *options.peer):
        if not library.is_file():
            parser.error(f"{library} is not a library file")
    if options.publish and (options.quick or options.filter.pattern or options.abi or options.threads):
        parser.error("only a full run can be published")
    options.build = options.build.resolve()
    options.rounds = options.rounds or (1 if options.quick else 3)
    return options


def peer_name(library: Path) -> str:
    return LIBOBJC2 if " __objc_load\n" in subprocess.check_output(["nm", "-D", library], text=True) else GCC


def plan(options: argparse.Namespace, ours: Runtime, peers: dict[str, Runtime], folder: Path) -> Iterator[Job]:
    # gnustep-2.2 runs even with no peer, for the targets that are not ratios.
    abis = options.abi or [abi for abi, peer in ABIS.items() if peer in peers or abi == "gnustep-2.2"]
    for abi in abis:
        yield from jobs.micro(options.build, abi, ours, batch_ms=1 if options.quick else 4)
    if options.quick:
        return
    for abi in abis:
        yield from jobs.startup(options.build, abi)
    if "gcc" in abis:
        yield from debian.jobs(folder, ours)
        yield from jobs.forwarding(options.build, "gcc", ours)
    if "gnustep-2.2" in abis and options.base:
        yield from jobs.on_base(options.build, ours)
        yield from jobs.forwarding(options.build, "gnustep-2.2", ours)


def take_sample(job: Job, ours: Runtime, peer: Runtime | None) -> None:
    row = job.row
    for runtime in (ours, peer):
        if runtime is None or runtime.name in row.failures:
            continue
        side = "ours" if runtime is ours else "peer"
        try:
            value = job.sample(runtime)
            setattr(row, side, min(value, getattr(row, side) or value))
        except Failure as failure:
            row.failures[runtime.name] = str(failure)
            setattr(row, side, None)


def measure(planned: list[Job], ours: Runtime, peers: dict[str, Runtime], rounds: int) -> None:
    """Each round passes over all jobs, so that a disturbance cannot spoil every sample of one."""
    for done, job in enumerate(planned * rounds):
        if sys.stderr.isatty():
            print(f"\r{done}/{len(planned) * rounds} {job.row.name}\033[K", end="", file=sys.stderr)
        take_sample(job, ours, peers.get(job.row.peer_name))
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr)


def count_instructions(options: argparse.Namespace) -> dict[str, int]:
    if platform.machine() != "x86_64" or not options.arm64_library:
        return {}
    return {
        "x86_64": jobs.send_instructions(options.library, "objdump"),
        "aarch64": jobs.send_instructions(options.arm64_library, "aarch64-linux-gnu-objdump"),
    }


def describe_run(peers: dict[str, Runtime], rounds: int) -> str:
    processor = dict(re.findall(r"^(.+?):\s+(.+)$", subprocess.check_output(["lscpu"], text=True), re.MULTILINE))
    libraries = ", ".join(f"{name} (`{peer.library.name}`)" for name, peer in peers.items())
    return (
        f"{processor.get('Model name')} ({platform.machine()}, family {processor.get('CPU family')}, "
        f"{processor.get('CPU(s)')} cores), {' '.join(platform.libc_ver())}. Peers: {libraries or 'none'}. Best of {rounds}.\n"
    )


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ours = Runtime("ours", options.library, folder)
        libraries = {peer_name(library): library for library in options.peer}
        peers = {name: Runtime(name, library, folder) for name, library in libraries.items()}
        planned = [
            job
            for job in plan(options, ours, peers, folder)
            if options.filter.search(job.row.name) and job.row.threads in (options.threads or THREADS)
        ]
        if not planned:
            raise SystemExit(f"bench: no benchmark's name contains '{options.filter.pattern}'")
        measure(planned, ours, peers, options.rounds)

    rows = [job.row for job in planned]
    partial = options.filter.pattern or options.quick or options.abi or options.threads
    targets = [t for t in judge(rows, count_instructions(options)) if t.measured is not None or not partial]
    setting, details = describe_run(peers, options.rounds), report.figures(rows)
    summary = [report.means(rows), report.not_won(rows), report.contended(rows), report.failures(rows)]
    verdicts = report.verdicts(targets)
    text = "\n".join(filter(None, [setting, details, *summary, verdicts]))
    print(text)
    if partial:
        print("This was a partial run: means and targets cover only the rows above.")
    drawing = chart.draw(rows)
    (options.build / "results.md").write_text(text)
    (options.build / "chart.svg").write_text(drawing)
    if any("ours" in row.failures for row in rows):
        return 1
    if options.publish:
        image = options.publish.with_suffix(".svg")
        image.write_text(drawing)
        page = "\n".join(filter(None, [setting, f"![Speed by family]({image.name})\n", verdicts, *summary, details]))
        options.publish.write_text(FIGURES.sub(lambda old: old[1] + page + old[2], options.publish.read_text()))
    return 0


sys.exit(main())
