"""Times whole processes that do next to nothing, and weighs them."""

import statistics

from games import DOODLE_JUMP, DOODLE_JUMP_DEMO
from measure import Command, Setup, best_seconds, peak_megabytes, progress, run, seconds
from report import Table, duration, megabytes

LAUNCHES = 200


def measure(setup: Setup) -> list[Table]:
    progress("starting")
    source = setup.write("number.asm", "li $a0, 42\nli $v0, 1\nsyscall\n")
    empty = setup.scratch / "empty"
    run(["c++", "-O2", setup.write("empty.cpp", "int main() {}\n"), "-o", empty])
    launches: dict[str, tuple[Command, str]] = {
        "An empty C++ program": ([empty], ""),
        "A built program that prints a number": ([setup.build(source)], "42"),
        "The same source under `marsc mars`": ([setup.marsc, "mars", "nc", source], "42"),
    }
    rounds = [[seconds(*launch) for launch in launches.values()] for _ in range(LAUNCHES)]
    medians = [statistics.median(each) for each in zip(*rounds)]

    table = Table("Starting", ["Process", "Time", "Peak memory"])
    for (title, (command, _)), median in zip(launches.items(), medians):
        table.add(title, duration(median), megabytes(peak_megabytes(setup, command)))
    java = setup.mars(source)
    mars = best_seconds(java, setup.repeats, "42") if java else None
    table.add("The same source under MARS", duration(mars),
              megabytes(peak_megabytes(setup, java) if java else None))
    game: Command = [setup.build(DOODLE_JUMP), "--screen", "none", *DOODLE_JUMP_DEMO]
    table.add("Doodle Jump, built: 2,000 frames with no screen",
              duration(best_seconds(game, setup.repeats)), megabytes(peak_megabytes(setup, game)))
    return [table]
