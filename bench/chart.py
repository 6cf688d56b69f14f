"""Draws a comparison as SVG: a row per case, and a panel each for size and time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from compare import Result, Setup
from results import Row

WIDTH, LABEL_WIDTH, PANEL_WIDTH, GAP = 860, 190, 295, 50
TOP, ROW_HEIGHT = 66, 17
OURS, THEIRS, INK, FAINT, GRID = "#0969da", "#bc4c00", "#1f2328", "#656d76", "#d8dee4"


@dataclass(frozen=True)
class Panel:
    title: str
    left: float
    value: Callable[[Result], float]


PANELS = [
    Panel("Instructions left", LABEL_WIDTH, lambda result: max(result.size.instructions, 1) if result.size else 1),
    Panel("Seconds", LABEL_WIDTH + PANEL_WIDTH + GAP, lambda result: result.seconds),
]


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}" fill="{colour}"{style}>{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, width: int = 1) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="{GRID}" stroke-width="{width}"/>'


def our_mark(x: float, y: float) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4.5" fill="{OURS}"/>'


def their_mark(x: float, y: float) -> str:
    return f'<rect x="{x - 4:.0f}" y="{y - 4:.0f}" width="8" height="8" fill="{THEIRS}"/>'


def row_y(index: int) -> float:
    return TOP + ROW_HEIGHT * index


def draw_panel(panel: Panel, rows: list[Row]) -> Iterator[str]:
    values = [panel.value(result) for row in rows for setup, result in row.results.items()
              if setup in (Setup.COMMAND, Setup.LLVM_REDUCE) and not result.fault] or [1]
    low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1

    def x_of(value: float) -> float:
        return panel.left + PANEL_WIDTH * (math.log10(value) - low) / (high - low)

    yield text(panel.left, TOP - 22, f"{panel.title} (log scale)", style=' font-weight="bold"')
    for tick in (10.0 ** power for power in range(low, high + 1)):
        yield line(x_of(tick), TOP - 10, x_of(tick), row_y(len(rows)) - 6)
        yield text(x_of(tick), row_y(len(rows)) + 4, f"{tick:,g}", "middle", FAINT)
    for index, row in enumerate(rows):
        ours, theirs, y = row.results[Setup.COMMAND], row.results[Setup.LLVM_REDUCE], row_y(index)
        if not ours.fault and not theirs.fault:
            yield line(x_of(panel.value(ours)), y, x_of(panel.value(theirs)), y, 3)
        yield (text(panel.left + PANEL_WIDTH - 4, y, theirs.fault, "end", THEIRS) if theirs.fault
               else their_mark(x_of(panel.value(theirs)), y))
        yield text(panel.left + 4, y, ours.fault, colour=OURS) if ours.fault else our_mark(x_of(panel.value(ours)), y)


def draw_chart(rows: list[Row]) -> str:
    height = row_y(len(rows)) + 22
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" role="img">',
        "<title>Instructions left and seconds taken by mir-reduce and llvm-reduce on each case</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        our_mark(LABEL_WIDTH + 4, 18), text(LABEL_WIDTH + 14, 18, "mir-reduce, two cores"),
        their_mark(LABEL_WIDTH + 184, 18),
        text(LABEL_WIDTH + 194, 18, "llvm-reduce, one core (its -j crashes on MIR)"),
        *(text(LABEL_WIDTH - 14, row_y(index), row.name, "end") for index, row in enumerate(rows)),
        *(element for panel in PANELS for element in draw_panel(panel, rows)),
        "</svg>\n",
    ])
