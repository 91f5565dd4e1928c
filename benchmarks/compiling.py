"""Times `marsc build` against MARS's assembler, and as a program grows."""

import random
import statistics
from pathlib import Path

from measure import ROOT, Command, Setup, best_seconds, peak_megabytes, progress, run
from report import Section, Table, duration, judge, megabytes, ratio, times

ROUTINES = 60  # about 2,000 instructions

ROUTINE = """
routine{n}:
        addi $sp, $sp, -8
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        lw   $t0, slots+{slot}
        andi $t0, $t0, 255
        sll  $t0, $t0, 2
        add  $s0, $gp, $t0
        li   $t1, 0
        li   $t2, {colour}
fill{n}:
        sw   $t2, 0($s0)
        addi $s0, $s0, {stride}
        addi $t1, $t1, 1
        blt  $t1, {length}, fill{n}
        lw   $t3, {offset}($s0)
        beq  $t3, $t2, done{n}
        mul  $t3, $t3, {factor}
        addu $t3, $t3, $a0
        sw   $t3, slots+{slot}
        blez $a0, done{n}
        addi $a0, $a0, -1
        jal  routine{callee}
done{n}:
        lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        addi $sp, $sp, 8
        jr   $ra
"""


def generate(routines: int) -> str:
    """A program shaped like a game: routines that draw, keep state and call one another."""
    pick = random.Random(0).randrange
    calls = "".join(f"        li   $a0, 3\n        jal  routine{n}\n" for n in range(routines))
    bodies = "".join(
        ROUTINE.format(n=n, slot=4 * pick(64), colour=pick(1 << 24), stride=(4, 128)[pick(2)],
                       length=pick(3, 20), offset=4 * pick(32), factor=pick(3, 99),
                       callee=pick(routines))
        for n in range(routines))
    return f".data\nslots: .space 256\n.text\nmain:\n{calls}li $v0, 10\nsyscall\n{bodies}"


def measure(setup: Setup, further: list[Path]) -> Section:
    progress("compiling")
    table = Table("Compiling", ["Source", "Instructions", "marsc build", "Peak memory",
                                "MARS assembles", "marsc / MARS"])

    def add(title: str, source: Path) -> tuple[float, float, float | None]:
        build: Command = [setup.marsc, "build", source, "-o", setup.scratch / "built"]
        ours, memory = best_seconds(build, setup.repeats), peak_megabytes(setup, build)
        files: Command = ["p", source / "main.asm"] if source.is_dir() else [source]
        assemble = setup.mars("a", *files)
        theirs = best_seconds(assemble, setup.repeats) if assemble else None
        instructions = int(run([setup.marsc, "check", source]).split()[1])
        table.add(title, f"{instructions:,}", duration(ours), megabytes(memory), duration(theirs),
                  times(ratio(ours, theirs)))
        return ours, memory, ratio(ours, theirs)

    games = sorted(main.parent for main in ROOT.glob("asm-games/*/main.asm"))
    real = [add(source.name, source)[2] for source in games + further]
    against_mars = [value for value in real if value is not None]
    small = add("generated", setup.write("small.asm", generate(ROUTINES)))
    large = add("generated, ten times larger", setup.write("large.asm", generate(10 * ROUTINES)))
    median = statistics.median(against_mars) if against_mars else None
    return Section([table], [
        judge("Compiling, marsc / MARS, median", median, at_most=0.5),
        judge("Compiling, marsc / MARS, worst", max(against_mars, default=None), at_most=2),
        judge("Compiling ten times the code, time", large[0] / small[0], at_most=12),
        judge("Compiling ten times the code, memory", large[1] / small[1], at_most=12)])
