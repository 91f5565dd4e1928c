"""Times the Node command: the kernels against the native marsc, and its start against MARS's."""

from pathlib import Path

from kernels import Size, make_workload
from measure import Command, Setup, have, processor_time, progress, seconds
from report import Table, duration, ratio, times

TEN_LINES = """\
main: li $t0, 10
      li $a0, 0
sum:  add $a0, $a0, $t0
      addi $t0, $t0, -1
      bnez $t0, sum
      li $v0, 1
      syscall
      li $v0, 10
      syscall
      nop
"""


def is_built(setup: Setup) -> bool:
    return have("node") and script(setup).exists()


def script(setup: Setup) -> Path:
    return setup.marsc.parent / "web/bin/marsc.mjs"


def measure_kernels(setup: Setup, kernels: list[str]) -> Table:
    table = Table("Under Node: kernels", ["Kernel", "Native", "Node", "Node / native"])
    ratios = []
    for kernel in kernels:
        progress(f"{kernel} under Node")
        work = make_workload(setup, kernel, Size.FULL)
        words: Command = ["run", "--engine", "native", work.source]
        commands: list[Command] = [[setup.marsc, *words], ["node", script(setup), *words]]
        rounds = [[seconds(command, work.checksum, processor_time) for command in commands]
                  for _ in range(setup.repeats)]
        native, node = min(each[0] for each in rounds), min(each[1] for each in rounds)
        ratios.append(node / native)
        table.add(kernel, duration(native), duration(node), times(ratios[-1]))
    table.summarise([ratios])
    return table


def measure_start(setup: Setup) -> Table:
    source = setup.write("ten-lines.asm", TEN_LINES)

    def best(command: Command) -> float:
        return min(seconds(command, "55", processor_time) for _ in range(setup.repeats))

    node = best(["node", script(setup), "run", source])
    java = setup.mars(source)
    mars = best(java) if java else None
    table = Table("Under Node: starting", ["Whole process", "Node", "MARS", "Node / MARS"])
    table.add("A ten-line program", duration(node), duration(mars), times(ratio(node, mars)))
    return table


def measure(setup: Setup, kernels: list[str]) -> list[Table]:
    if not is_built(setup):
        progress("the Node command is left out: ./dev web builds it")
        return []
    return [measure_kernels(setup, kernels), measure_start(setup)]
