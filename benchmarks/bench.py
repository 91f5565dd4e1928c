"""Measures marsc side by side with C and with other ways to run MIPS programs.

docs/performance.md gives the method.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import chart
import compiling
import games
import kernels
import starting
from measure import ROOT, Failure, Setup, have, run
from report import Section, Table

PARTS = ["kernels", "games", "compiling", "starting"]
PAGE = ROOT / "docs/performance.md"
BEGIN, END = "<!-- results: ./dev bench --write replaces these -->", "<!-- end of results -->"


def parse_arguments() -> argparse.Namespace:
    peers = [engine.key for engine in kernels.ENGINES if engine.key != "native"]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART",
        help=f"what to measure, by default all: {', '.join(PARTS)}, "
             f"or single kernels: {', '.join(kernels.KERNELS)}")
    add("--mars", type=Path, metavar="JAR", help="measure MARS too, given its Mars4_5.jar")
    add("--without", nargs="+", default=[], choices=peers, metavar="ENGINE",
        help=f"engines to leave out of the kernels: {', '.join(peers)}")
    add("--sources", nargs="+", default=[], type=Path, metavar="SOURCE",
        help="more programs to time compiling: files, or folders with a main.asm")
    add("--repeats", type=int, default=3, choices=range(1, 100), metavar="N",
        help="runs of which the best counts (3)")
    add("--write", action="store_true", help="put a full run's results in docs/performance.md")
    add("--marsc", type=Path, default=ROOT / "build/marsc", help="the binary to measure")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*PARTS, *kernels.KERNELS}:
        parser.error(f"there is no part or kernel called {', '.join(sorted(unknown))}")
    if arguments.write and (arguments.parts or "clang" in arguments.without):
        parser.error("--write needs a full run")
    for path in [arguments.marsc, arguments.mars, *arguments.sources]:
        if path and not path.exists():
            parser.error(f"{path} does not exist")
    if arguments.mars and not have("java"):
        parser.error("--mars needs a JDK (Debian's default-jdk)")
    return arguments


def describe_machine(setup: Setup) -> str:
    names = [line.split(":")[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
             if line.startswith("model name")]
    tools = ["clang-19", "gcc", "qemu-mipsel", *(["java"] if setup.jar else [])]
    versions = [run([tool, "--version"]).splitlines()[0] for tool in tools if have(tool)]
    return (f"Measured on {names[0] if names else platform.machine()}, {os.cpu_count()} cores, "
            f"{platform.freedesktop_os_release()['PRETTY_NAME']}, with {'; '.join(versions)}.\n")


def measure_all(setup: Setup, parts: list[str], sources: list[Path]) -> tuple[str, kernels.Times]:
    sections = []
    chosen = [kernel for kernel in kernels.KERNELS if kernel in parts or "kernels" in parts]
    results = kernels.measure(setup, chosen) if chosen else {}
    if results:
        sections.append(Section(kernels.tabulate(results), kernels.goals(results)))
    if "games" in parts:
        sections.append(games.measure(setup))
    if "compiling" in parts:
        sections.append(compiling.measure(setup, sources))
    if "starting" in parts:
        sections.append(starting.measure(setup))
    goals = Table("Goals", ["Measure", "Result", "Goal", "Met"],
                  [row for section in sections for row in section.goals])
    tables = [*(table for section in sections for table in section.tables), goals]
    return "\n".join([describe_machine(setup), *(table.markdown() for table in tables)]), results


def write_page(text: str, results: kernels.Times) -> None:
    before, rest = PAGE.read_text().split(BEGIN)
    after = rest.split(END)[1]
    picture = PAGE.with_suffix(".svg")
    picture.write_text(chart.draw(results))
    image = f"![Each engine's time on the kernels, relative to C]({picture.name})"
    PAGE.write_text(f"{before}{BEGIN}\n\n{image}\n\n{text}\n{END}{after}")


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="marsc-bench-") as scratch:
        setup = Setup(arguments.marsc.resolve(), arguments.mars and arguments.mars.resolve(),
                      Path(scratch), arguments.repeats, frozenset(arguments.without))
        sources = [source.resolve() for source in arguments.sources]
        try:
            text, results = measure_all(setup, arguments.parts or PARTS, sources)
        except Failure as failure:
            sys.exit(f"bench: {failure}")
    print(text, end="")
    if arguments.write:
        write_page(text, results)


if __name__ == "__main__":
    main()
