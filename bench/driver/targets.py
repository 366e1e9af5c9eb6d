"""The project's speed targets, each judged on the rows of one run."""

from collections.abc import Iterator
from dataclasses import dataclass

from .model import GCC, LIBOBJC2, TIE, Row, mean_ratio, ratios

COUNTING_FAMILIES = ("counting", "pool", "weak", "atomic property", "block copy")
ONE_USE_LIVES = ("association/life of an object with one", "synchronized/life of an object locked once")
# A swizzle may cost this many times libobjc2's, as the price of a shorter send.
SWIZZLE_ALLOWANCE = 4
MOST_SLOWDOWN = 1.2


@dataclass
class Target:
    what: str
    measured: float | None
    bound: float
    at_most: bool = False
    note: str = ""

    @property
    def verdict(self) -> str:
        if self.measured is None:
            return "not measured"
        return "met" if (self.measured <= self.bound if self.at_most else self.measured >= self.bound) else "MISSED"


def worst(what: str, rows: list[Row], bound: float) -> Target:
    """A target that every one of the rows must meet."""
    measured = sorted((row.ratio, f"{row.name} ({row.abi})") for row in rows if row.ratio)
    if not measured:
        return Target(what, None, bound)
    short = sum(ratio < bound for ratio in ratios(rows))
    return Target(what, measured[0][0], bound, note=f"{short} of {len(measured)} short; worst: {measured[0][1]}")


def quotient(above: list[Row], below: list[Row]) -> float | None:
    return above[0].ours / below[0].ours if above and below and above[0].ours and below[0].ours else None


def slowdowns(rows: list[Row]) -> list[tuple[float, Row]]:
    """Our time with two busy threads over our time with one, for rows on unrelated objects; worst first."""
    alone = {(row.name, row.abi): row.ours for row in rows if row.threads == "idle"}
    found = [
        (row.ours / base, row)
        for row in rows
        if row.threads == "busy" and row.unrelated_objects and row.ours and (base := alone.get((row.name, row.abi)))
    ]
    return sorted(found, key=lambda pair: -pair[0])


def scaling(rows: list[Row]) -> Target:
    target = Target("two threads on unrelated objects, over one alone", None, MOST_SLOWDOWN, at_most=True)
    found = slowdowns(rows)
    if calls := [(factor, row) for factor, row in found if row.family != "limit"]:
        target.measured, row = calls[0]
        over = sum(factor > target.bound for factor, _ in calls)
        target.note = f"{over} of {len(calls)} over; worst: {row.name} ({row.abi})"
    if limits := [factor for factor, row in found if row.family == "limit"]:
        target.note += f"; the limit rows slow by up to {limits[0]:.2f}"
    return target


def judge(rows: list[Row], instructions: dict[str, int]) -> Iterator[Target]:
    def select(prefix: str = "", peer: str = "", abi: str = "") -> list[Row]:
        """Rows of a process with an idle second thread, and those of whole programs that choose their own."""
        return [
            row
            for row in rows
            if row.name.startswith(prefix)
            and peer in ("", row.peer_name)
            and abi in ("", row.abi)
            and (row.threads == "idle" or row.family in ("debian", "start-up"))
        ]

    def named(name: str) -> list[Row]:
        return [row for row in select(name, abi="gnustep-2.2") if row.name == name]

    operations = {peer: [row for row in select(peer=peer) if row.is_operation] for peer in (LIBOBJC2, GCC)}
    yield Target("all operations against libobjc2, mean", mean_ratio(operations[LIBOBJC2]), 4)
    yield Target("all operations against GCC's runtime, mean", mean_ratio(operations[GCC]), 3)
    yield worst("each operation against libobjc2", [r for r in operations[LIBOBJC2] if r.family != "swizzle"], 1 - TIE)
    yield worst("each operation against GCC's runtime", operations[GCC], 1 - TIE)
    yield worst("each swizzle against libobjc2", select("swizzle/", LIBOBJC2), 1 / SWIZZLE_ALLOWANCE)
    swizzle = "swizzle/exchange and send"
    growth = quotient(named(f"{swizzle}, beside 1500 classes"), named(swizzle))
    yield Target("a swizzle beside 1500 classes, over one alone", growth, 1.2, at_most=True)

    yield Target(
        "a warm send, over the limit", quotient(named("send/one class"), named("limit/send")), 1.1, at_most=True
    )
    yield worst("each send against libobjc2", select("send/", LIBOBJC2), 1 - TIE)
    yield Target("sends against libobjc2, mean", mean_ratio(select("send/", LIBOBJC2)), 1.15)
    if instructions:
        yield Target(
            "instructions of a send on arm64, against x86_64's",
            instructions.get("aarch64"),
            instructions["x86_64"],
            True,
        )

    for family in COUNTING_FAMILIES:
        members = select(f"{family}/", LIBOBJC2)
        yield Target(f"{family} against libobjc2, mean", mean_ratio(members), 3, note=worst("", members, 3).note)
    for name in ONE_USE_LIVES:
        yield worst(f"{name}, against libobjc2", select(name, LIBOBJC2), 15)
    sizes = [row.ours for row in select("bytes/") if row.ours]
    yield Target(
        "bytes for an object with one association, or locked once", max(sizes, default=None), 199, at_most=True
    )
    yield scaling(rows)

    yield worst("each whole ARC program against libobjc2", select("program/"), 3)
    yield worst("start-up time against libobjc2", select("start-up/time", LIBOBJC2), 3)
    yield worst("start-up peak memory against libobjc2", select("start-up/peak", LIBOBJC2), 2)
    yield Target("Debian's programs against GCC's runtime, mean", mean_ratio(select("debian/")), 1.1)
    yield worst("each of Debian's programs", select("debian/"), 1 - TIE)
    yield worst("an ARC program on GNUstep Base against libobjc2", select("base/"), 1.6)
    yield worst("each kind of forwarding against GNUstep Base", select("forwarding/"), 5)
