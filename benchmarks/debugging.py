"""Times the debugger's commands after a billion steps, and weighs its history.

Usage: python3 benchmarks/debugging.py [MARSC]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import ROOT, Failure
from report import Table, megabytes

STEPS = 1_000_000_000
WATCHED, ASKED = "0x10000000", "0x10000004"  # nothing writes these, so the whole run is searched
SCRIBBLER = """
again:  li   $t0, 0x10040000
heap:   sw   $s0, ($t0)
        addi $t0, $t0, 64
        blt  $t0, 0x10400000, heap
        li   $t0, 0x7fc00000
stack:  sw   $s0, ($t0)
        addi $t0, $t0, 64
        blt  $t0, 0x7fff0000, stack
        addi $s0, $s0, 1
        j    again
"""


def measure(marsc: str, source: Path) -> list[str]:
    command = [marsc, "debug", str(source), "--max-steps", str(STEPS)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def processor_time() -> float:
        fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def timed(order: str, expected: str) -> str:
        assert process.stdin and process.stdout
        start, reply = processor_time(), ""
        print(f"{order}\nprint $zero", file=process.stdin, flush=True)
        while (line := process.stdout.readline()) and not line.startswith("$zero = "):
            reply += line
        if expected not in reply:
            raise Failure(f"the debugger answered {order!r} with {reply!r}")
        return f"{processor_time() - start:.2f} s"

    timed(f"watch {WATCHED}", "Watch 1")
    times = [timed("continue", f"step {STEPS}"), timed("back", f"step {STEPS - 1}"),
             timed(f"why {ASKED}", "Nothing has written")]
    assert process.stdin
    process.stdin.close()
    return [*times, megabytes(os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e6)]


def main() -> None:
    marsc = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/marsc")
    table = Table("After a billion steps",
                  ["Program", "`continue`", "`back`", "`why`", "Peak memory"])
    with tempfile.TemporaryDirectory(prefix="marsc-bench-") as scratch:
        scribbler = Path(scratch) / "scribbler.asm"
        scribbler.write_text(SCRIBBLER)
        for name, source in [("Doodle Jump", ROOT / "asm-games/doodle-jump"),
                             ("The sort kernel", ROOT / "benchmarks/kernels/sort.asm"),
                             ("Rewriting 8 MB over and over", scribbler)]:
            table.add(name, *measure(marsc, source))
    print(table.markdown(), end="")


if __name__ == "__main__":
    main()
