"""Runs commands under a stopwatch, and refuses any result that is wrong."""

import json
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


class Failure(Exception):
    """A command failed or gave a wrong result, so no figure of it can be trusted."""


@dataclass(frozen=True)
class Setup:
    marsc: Path
    jar: Path | None
    scratch: Path
    repeats: int
    without: frozenset[str]

    def mars(self, *arguments: str | Path) -> Command | None:
        if self.jar is None or not have("java"):
            return None
        return ["java", "-Djava.awt.headless=true", "-jar", self.jar, "nc", "ae1", "se1",
                *arguments]

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def build(self, source: Path) -> Path:
        binary = self.scratch / f"{source.stem}.native"
        run([self.marsc, "build", source, "-o", binary])
        return binary

    def report_of(self, command: Command, stdin: bytes = b"") -> tuple[str, Any]:
        """The output and the --report of `marsc run` or of a built binary."""
        path = self.scratch / "report.json"
        output = run([*command, "--report", path], stdin)
        return output, json.loads(path.read_text())


def have(*programs: str) -> bool:
    return all(shutil.which(program) for program in programs)


def progress(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


def spell(command: Command) -> str:
    return " ".join(map(str, command))


def run(command: Command, stdin: bytes = b"") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode != 0:
        said = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
        raise Failure(f"{spell(command)} ended with status {done.returncode}\n{said}")
    return done.stdout.decode(errors="replace")


def compile_twin(setup: Setup, compiler: str, source: Path) -> Command:
    binary = setup.scratch / f"{source.stem}.{compiler}"
    # MIPS rounds a product before it adds to it, and its square root sets no errno.
    run([compiler, "-O2", "-ffp-contract=off", "-fno-math-errno", source, "-lm", "-o", binary])
    return [binary]


def processor_time() -> float:
    """A clock that runs while a command does, and so counts no other load on the machine."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: Command, expected: str | None = None,
            clock: Callable[[], float] = time.perf_counter) -> float:
    """The time of the whole process. `expected` is all that it prints, after any banner."""
    start = clock()
    output = run(command)
    elapsed = clock() - start
    if expected is not None and output.split()[-len(expected.split()):] != expected.split():
        raise Failure(f"{spell(command)} printed {output[-200:]!r}, not {expected!r}")
    return elapsed


def best_seconds(command: Command, repeats: int, expected: str | None = None) -> float:
    return min(seconds(command, expected) for _ in range(repeats))


def peak_megabytes(setup: Setup, command: Command) -> float:
    # A child of this process would count Python's own memory as its peak.
    path = setup.scratch / "peak"
    run(["time", "--format=%M", f"--output={path}", *command])
    return int(path.read_text()) * 1024 / 1e6
