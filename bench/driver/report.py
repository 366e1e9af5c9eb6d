"""Prints rows, means and targets as Markdown tables, which read well in a terminal too."""

from collections import defaultdict

from .model import THREADS, TIE, Row, mean_ratio
from .targets import MOST_SLOWDOWN, Target, slowdowns

HEADINGS = {"one": "one thread", "idle": "idle second thread", "busy": "two busy threads"}


def table(heading: list[str], lines: list[list[str]]) -> str:
    widths = [max(len(line[column]) for line in (heading, *lines)) for column in range(len(heading))]
    rule = ["-" * width for width in widths]
    return "".join(
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)) + " |\n"
        for line in (heading, rule, *lines)
    )


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def comparison(row: Row | None) -> str:
    if row is None:
        return ""
    ours = "FAILED" if "ours" in row.failures else number(row.ours)
    peer = "failed" if row.peer_name in row.failures else number(row.peer)
    return f"{ours:>7} / {peer:>7}" + (f" = {number(row.ratio):>5}x" if row.ratio else "")


def figures(rows: list[Row]) -> str:
    """A table for each ABI, with a line for each benchmark."""
    by_abi: dict[str, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        by_abi[f"{row.abi} ABI: ours / {row.peer_name}"][f"{row.name} ({row.unit})"][row.threads] = row
    columns = [threads for threads in THREADS if any(row.threads == threads for row in rows)]
    return "\n".join(
        f"### {title}\n\n"
        + table(
            ["Benchmark", *(HEADINGS[threads] for threads in columns)],
            [[name, *(comparison(found.get(threads)) for threads in columns)] for name, found in lines.items()],
        )
        for title, lines in by_abi.items()
    )


def means(rows: list[Row]) -> str:
    operations = [row for row in rows if row.is_operation and row.ratio]
    lines = [
        [f"{abi}, against {peer}"]
        + [number(mean_ratio(r for r in operations if (r.abi, r.threads) == (abi, threads))) for threads in THREADS]
        for abi, peer in dict.fromkeys((row.abi, row.peer_name) for row in operations)
    ]
    return (
        "### Geometric mean of the operations' ratios\n\n" + table(["ABI", *HEADINGS.values()], lines) if lines else ""
    )


def not_won(rows: list[Row]) -> str:
    behind = sorted(
        (
            (row.ratio, row)
            for row in rows
            if row.ratio and row.ratio <= 1 + TIE and (row.threads == "idle" or not row.is_operation)
        ),
        key=lambda pair: pair[0],
    )
    lines = [[row.name, row.abi, comparison(row), "lost" if ratio < 1 - TIE else "tied"] for ratio, row in behind]
    return "### Rows lost or tied\n\n" + table(["Benchmark", "ABI", "ours / peer", ""], lines) if lines else ""


def contended(rows: list[Row]) -> str:
    lines = [[row.name, row.abi, number(factor)] for factor, row in slowdowns(rows) if factor > MOST_SLOWDOWN]
    heading = ["Benchmark", "ABI", "two threads over one"]
    return "### Rows that a second busy thread slows by over 20%\n\n" + table(heading, lines) if lines else ""


def verdicts(targets: list[Target]) -> str:
    lines = [
        [t.what, f"{'<=' if t.at_most else '>='} {t.bound:g}", number(t.measured), t.verdict, t.note] for t in targets
    ]
    return "### Targets\n\n" + table(["Measure", "Target", "Measured", "", "Note"], lines) if lines else ""


def failures(rows: list[Row]) -> str:
    lines = [
        [row.name, row.abi, row.threads, runtime, " ".join(reason.split())]
        for row in rows
        for runtime, reason in row.failures.items()
    ]
    heading = ["Benchmark", "ABI", "Threads", "Runtime", "Reason"]
    return "### Failures, left out of the means\n\n" + table(heading, lines) if lines else ""
