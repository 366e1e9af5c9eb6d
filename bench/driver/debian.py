"""Jobs for Debian's own programs, which are built for GCC's runtime, and their inputs."""

import hashlib
import random
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from .jobs import time_command
from .model import Failure, Job, Row, Runtime

HEADERS = Path("/usr/include/GNUstep/Foundation")
LOG_PREFIX = re.compile(r"^[-0-9]+ [0-9:.]+ \w+\[[0-9:]+\]", re.MULTILINE)

SCRIPT = """
| counts key total |
counts := NSMutableDictionary dictionary.
total := 0.
1 to: 6000 do: [ :i |
    key := (i modulo: 97) stringValue.
    counts setObject: i forKey: key.
    total := total + ((counts objectForKey: key) modulo: 7) + key length ].
Transcript showLine: total stringValue, ' ', counts count stringValue.
"""


def plparse(folder: Path) -> list[str]:
    chance = random.Random(1)
    records = (
        f'{{name = "Item {i}"; size = <*I{chance.randrange(10**6)}>; tags = (a{i % 50}, b{i % 7}); data = <{i:08x}>;}}'
        for i in range(60000)
    )
    (folder / "items.plist").write_text("(" + ",\n".join(records) + ")")
    return ["items.plist"]


def archive(folder: Path) -> list[str]:
    with zipfile.ZipFile(folder / "files.zip", "w", zipfile.ZIP_DEFLATED) as files:
        for i in range(3000):
            files.writestr(zipfile.ZipInfo(f"folder{i % 40}/file{i}.txt"), f"line {i}\n" * 20)
    return ["files.zip"]


def stexec(folder: Path) -> list[str]:
    (folder / "count.st").write_text(SCRIPT)
    return ["count.st"]


def autogsdoc(folder: Path) -> list[str]:
    names = ["NSArray.h", "NSDictionary.h", "NSString.h", "NSData.h", "NSSet.h", "NSFileManager.h"]
    for name in names:
        # autogsdoc cannot parse this macro.
        (folder / name).write_text((HEADERS / name).read_text().replace("GS_EXPORT_CLASS", ""))
    return ["-DocumentationDirectory", "output", *names]


PROGRAMS: dict[str, Callable[[Path], list[str]]] = {
    "plparse": plparse,
    "lsar": lambda folder: ["-json", *archive(folder)],
    "unar": lambda folder: ["-output-directory", "-", *archive(folder)],
    "stexec": stexec,
    "autogsdoc": autogsdoc,
}


class Sampler:
    """Times one program, and checks that it prints and writes the same on every runtime."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.arguments: list[str] = []
        self.digest = b""

    def __call__(self, runtime: Runtime) -> float:
        if not self.arguments:
            self.folder.mkdir()
            self.arguments = PROGRAMS[self.name](self.folder)
        written = self.folder / "output"
        written.mkdir()
        try:
            milliseconds, output = time_command(runtime, self.name, *self.arguments, cwd=self.folder)
            results = LOG_PREFIX.sub("", output).encode() + b"".join(
                page.read_bytes() for page in sorted(written.glob("*.html"))
            )
        finally:
            shutil.rmtree(written)
        digest = hashlib.sha256(results).digest()
        self.digest = self.digest or digest
        if not results or digest != self.digest:
            raise Failure("its output is empty, or differs between runs")
        return milliseconds


def jobs(folder: Path, ours: Runtime) -> Iterator[Job]:
    for name in PROGRAMS:
        if program := shutil.which(name):
            ours.check_serves(Path(program))
            yield Job(Row(f"debian/{name}", "gcc", "one", "ms"), Sampler(name, folder / name))
