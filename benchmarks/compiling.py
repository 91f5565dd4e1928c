"""Times `marsc build` against MARS's assembler, and as a program grows."""

from dataclasses import dataclass
from pathlib import Path

import shapes
from measure import ROOT, Command, Setup, best_seconds, peak_megabytes, progress, run
from report import Table, duration, megabytes, ratio, times

SMALL, LARGE = 5_000, 50_000  # in instructions


@dataclass(frozen=True)
class Build:
    title: str
    instructions: int
    seconds: float
    megabytes: float
    mars_seconds: float | None


def time_build(setup: Setup, source: Path, repeats: int) -> Build:
    build: Command = [setup.marsc, "build", source, "-o", setup.scratch / "built"]
    files: Command = ["p", source / "main.asm"] if source.is_dir() else [source]
    assemble = setup.mars("a", *files)
    return Build(source.stem, int(run([setup.marsc, "check", source]).split()[1]),
                 best_seconds(build, repeats), peak_megabytes(setup, build),
                 best_seconds(assemble, repeats) if assemble else None)


def time_shape(setup: Setup, shape: str, size: int) -> Build:
    return time_build(setup, setup.write(f"{shape}.asm", shapes.generate(shape, size)), repeats=1)


def tabulate(builds: list[Build]) -> Table:
    table = Table("Compiling", ["Source", "Instructions", "marsc build", "Peak memory",
                                "MARS assembles", "marsc / MARS"])
    for build in builds:
        table.add(build.title, f"{build.instructions:,}", duration(build.seconds),
                  megabytes(build.megabytes), duration(build.mars_seconds),
                  times(ratio(build.seconds, build.mars_seconds)))
    table.summarise([[each.seconds / each.mars_seconds for each in builds if each.mars_seconds]])
    return table


def tabulate_growth(pairs: list[tuple[Build, Build]]) -> Table:
    table = Table("Compiling ten times the code", ["Shape", "Time", "Peak memory"])
    growth = [(large.seconds / small.seconds, large.megabytes / small.megabytes)
              for small, large in pairs]
    for (small, _), ratios in zip(pairs, growth):
        table.add(small.title, *map(times, ratios))
    table.summarise(list(zip(*growth)))
    return table


def measure(setup: Setup, further: list[Path]) -> list[Table]:
    progress("compiling")
    games = sorted(main.parent for main in ROOT.glob("asm-games/*/main.asm"))
    real = [time_build(setup, source, setup.repeats) for source in games + further]
    pairs = [(time_shape(setup, shape, SMALL), time_shape(setup, shape, LARGE))
             for shape in shapes.SHAPES]
    return [tabulate(real + [build for pair in pairs for build in pair]), tabulate_growth(pairs)]
