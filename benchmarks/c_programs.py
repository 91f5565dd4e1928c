"""Times C programs as MIPS, optimised and not, against the same C compiled for this machine."""

from pathlib import Path

import c_to_mars
from measure import (ROOT, Command, Failure, Setup, compile_twin, processor_time, progress, run,
                     seconds)
from report import Table, duration, times

PROGRAMS = {source.stem: source for source in sorted(ROOT.glob("benchmarks/programs/*.c"))}
LEVELS = ("-O2", "-O0")


def time_program(setup: Setup, source: Path) -> list[float]:
    """The twin's time, and then marsc's from each level."""
    progress(source.stem)
    commands: list[Command] = [compile_twin(setup, "clang-19", source)]
    expected = run(commands[0])
    for level in LEVELS:
        assembly = setup.write(f"{source.stem}{level}.asm", c_to_mars.translate(source, level))
        commands.append([setup.build(assembly)])
        if (output := run(commands[-1])) != expected:
            raise Failure(f"{source.name} at {level} printed {output!r}, not {expected!r}")
    rounds = [[seconds(command, expected, processor_time) for command in commands]
              for _ in range(setup.repeats)]
    return [min(each) for each in zip(*rounds)]


def tabulate(setup: Setup, title: str, sources: list[Path]) -> Table:
    table = Table(title, ["Program", "C, clang", *(f"marsc, from {level}" for level in LEVELS),
                          *(f"from {level} / C" for level in LEVELS)])
    ratios = []
    for source in sources:
        twin, *ours = time_program(setup, source)
        ratios.append([time / twin for time in ours])
        table.add(source.stem, *map(duration, [twin, *ours]), *map(times, ratios[-1]))
    if len(sources) > 1:
        table.summarise(list(zip(*ratios)))
    return table


def measure(setup: Setup, names: list[str], further: list[Path]) -> list[Table]:
    groups = {"C programs": [PROGRAMS[name] for name in names], "Other C programs": further}
    return [tabulate(setup, title, sources) for title, sources in groups.items() if sources]
