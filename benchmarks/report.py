"""Figures as Markdown tables. None stands for the figure of an absent engine."""

import statistics
from dataclasses import dataclass, field
from typing import Sequence

ABSENT = "absent"


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[Sequence[str]] = field(default_factory=list)

    def add(self, *cells: str) -> None:
        self.rows.append(cells)

    def summarise(self, columns: Sequence[Sequence[float]], lowest_is_worst: int = 0) -> None:
        """Adds two rows under the last columns, in so many of which a low ratio is a bad one."""
        gap = [""] * (len(self.header) - 1 - len(columns))
        worst = [max] * (len(columns) - lowest_is_worst) + [min] * lowest_is_worst
        self.add("**geometric mean**", *gap, *(times(geometric_mean(each)) for each in columns))
        self.add("**worst**", *gap,
                 *(times(pick(each, default=None)) for pick, each in zip(worst, columns)))

    def markdown(self) -> str:
        widths = [max(3, *map(len, column)) for column in zip(self.header, *self.rows)]
        rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]

        def line(cells: Sequence[str]) -> str:
            padded = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
            return f"| {' | '.join(padded)} |\n"

        return f"### {self.title}\n\n" + "".join(map(line, [self.header, rule, *self.rows]))


def ratio(over: float | None, under: float | None) -> float | None:
    return None if over is None or under is None else over / under


def geometric_mean(values: Sequence[float]) -> float | None:
    return statistics.geometric_mean(values) if values else None


def figure(value: float) -> str:
    """To three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"


def times(value: float | None) -> str:
    return ABSENT if value is None else f"{figure(value)}×"


def megabytes(value: float | None) -> str:
    return ABSENT if value is None else f"{figure(value)} MB"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ABSENT
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds * 1e9)} ns"
