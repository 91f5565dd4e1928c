"""Times two real programs: Doodle Jump's frame loop and the Multiplication game's search."""

import json
from typing import Any

from measure import ROOT, Command, Failure, Setup, progress, run
from report import Table, duration, ratio, times

DOODLE_JUMP = ROOT / "asm-games/doodle-jump"
DOODLE_JUMP_DEMO: Command = ["--keys", DOODLE_JUMP / "demo.keys", "--max-frames", "2000"]
MULTIPLICATION = ROOT / "asm-games/multiplication"
MARS_STEPS = 10_000_000


def marsc_bench(setup: Setup, arguments: Command, stdin: bytes = b"") -> Any:
    """It checks that its engines do the same work."""
    return json.loads(run([setup.marsc, "bench", "--json", *arguments], stdin))


def mars_seconds(setup: Setup, arguments: Command, steps: int, stdin: bytes = b"") -> float | None:
    if setup.jar is None:
        return None
    limits: Command = ["--mars", setup.jar, "--max-steps", str(MARS_STEPS), "--repeats", "1"]
    report = marsc_bench(setup, [*arguments, *limits], stdin)
    return steps / float(report["engines"]["mars"]["instructions_per_second"])


def time_frame(setup: Setup) -> tuple[float, float, float | None]:
    arguments = [DOODLE_JUMP, *DOODLE_JUMP_DEMO]
    report = marsc_bench(setup, arguments)
    native, interpreter = (report["engines"][name]["seconds_per_frame"]
                           for name in ("native", "interpreter"))
    mars = mars_seconds(setup, arguments, report["steps"])
    return native, interpreter, ratio(mars, report["frames"])


def time_search(setup: Setup) -> tuple[float, float, float | None]:
    session = (MULTIPLICATION / "benchmark.input").read_bytes()
    expected, reference = setup.report_of(
        [setup.marsc, "run", "--engine", "interpreter", MULTIPLICATION, "--seed", "0"], session)
    binary = setup.build(MULTIPLICATION)
    runs = [setup.report_of([binary, "--seed", "0"], session) for _ in range(setup.repeats)]
    if any((output, report["steps"]) != (expected, reference["steps"]) for output, report in runs):
        raise Failure("Multiplication plays differently as native code and in the interpreter")
    mars = mars_seconds(setup, [MULTIPLICATION], reference["steps"], session)
    return min(report["seconds"] for _, report in runs), reference["seconds"], mars


def measure(setup: Setup) -> list[Table]:
    progress("games")
    table = Table("Games", ["Work", "marsc", "its interpreter", "MARS", "interpreter / marsc",
                            "MARS / marsc"])
    for title, (native, interpreter, mars) in (
            ("Doodle Jump, a frame", time_frame(setup)),
            ("Multiplication, three moves at level 5", time_search(setup))):
        table.add(title, duration(native), duration(interpreter), duration(mars),
                  times(interpreter / native), times(ratio(mars, native)))
    return [table]
