"""Draws each family's mean ratio against each peer as an SVG bar chart, on a logarithmic scale."""

import math
from html import escape

from .model import GCC, LIBOBJC2, Row, mean_ratio

COLOURS = {LIBOBJC2: "#2b6cb0", GCC: "#dd8a2e"}
LEFT, TOP, PLOT_WIDTH, WIDTH, BAR = 130, 70, 560, 750, 11


def draw(rows: list[Row]) -> str:
    timed = [r for r in rows if r.ratio and r.unit in ("ns", "ms") and (r.threads == "idle" or r.unit == "ms")]
    families = {
        family: {
            peer: ratio
            for peer in COLOURS
            if (ratio := mean_ratio(row for row in timed if (row.family, row.peer_name) == (family, peer)))
        }
        for family in dict.fromkeys(row.family for row in timed)
    }
    powers = [math.log2(ratio) for bars in families.values() for ratio in bars.values()]
    low, high = math.floor(min([0, *powers])), math.ceil(max([1, *powers]))

    def x_of(ratio: float) -> float:
        return round(LEFT + (math.log2(ratio) - low) / (high - low) * PLOT_WIDTH, 1)

    def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}">{escape(words)}</text>'

    shapes = [text(LEFT, 22, "Times as fast as the peer: geometric mean of each family", size=15)]
    for index, (peer, colour) in enumerate(COLOURS.items()):
        shapes.append(f'<rect x="{LEFT + 150 * index}" y="33" width="{BAR}" height="{BAR}" fill="{colour}"/>')
        shapes.append(text(LEFT + 150 * index + 16, 43, f"against {peer}"))
    y = TOP
    for family, bars in sorted(families.items(), key=lambda item: -max(item[1].values())):
        shapes.append(text(LEFT - 8, y + len(bars) * BAR / 2 + 4, family, "end"))
        for peer, ratio in bars.items():
            start, end = sorted((x_of(1), x_of(ratio)))
            shapes.append(
                f'<rect x="{start}" y="{y}" width="{end - start:.1f}" height="{BAR - 1}" fill="{COLOURS[peer]}"/>'
            )
            shapes.append(text(end + 4, y + BAR - 2, f"{ratio:.2f}", size=10))
            y += BAR
        y += 7
    grid = []
    for power in range(low, high + 1):
        x = x_of(2**power)
        grid.append(f'<path d="M{x} {TOP - 4}V{y}" stroke="{"#ddd" if power else "#333"}"/>')
        grid.append(text(x, TOP - 8, f"{2**power:g}x", "middle", 10))
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 8}" font-family="sans-serif">'
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', *grid, *shapes, "</svg>\n"])
