"""Compiles one freestanding C file with clang, and respells its MIPS so that MARS assembles it.

usage: c_to_mars.py FILE.c [CLANG-OPTION...] >FILE.asm

The program may call putchar, memset and memcpy. It must not compare NaNs.
"""

import re
import sys
from pathlib import Path
from typing import Callable, Iterator

from measure import Failure, run

CLANG = """clang-19 -w -S -o - --target=mipsel-linux-gnu -march=mips32 -mfp32 -mno-abicalls
    -fno-pic -G0 -ffreestanding -fomit-frame-pointer -ffp-contract=off -fno-math-errno
    -mllvm -disable-mips-delay-filler""".split()

PRELUDE = """\
.text
addiu $sp, $sp, -4
jal main
li $v0, 10
syscall
putchar: li $v0, 11
syscall
jr $ra
memset: move $v0, $a0
L_set: beqz $a2, L_done
sb $a1, 0($a0)
addiu $a0, $a0, 1
addiu $a2, $a2, -1
j L_set
memcpy: move $v0, $a0
L_copy: beqz $a2, L_done
lbu $v1, 0($a1)
sb $v1, 0($a0)
addiu $a0, $a0, 1
addiu $a1, $a1, 1
addiu $a2, $a2, -1
j L_copy
L_done: jr $ra"""

DROPPED = set(""".abicalls .option .nan .file .globl .type .set .ent .end .frame .mask .fmask .size
    .ident .addrsig .addrsig_sym .module .local .previous nop""".split())

REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\$(?!(\d+|f\d+|fcc\d|zero|sp|fp|gp|ra)\b)", "L_"),
    (r"\$1\b", "$26"),  # MARS's pseudo-instructions take $at
    (r"lui\s+(\$\w+), %hi\(([\w.]+)(\+\d+)?\)", r"la \1, \2"),
    (r"%lo\([\w.]+\+(\d+)\)", r"\1"),
    (r"%lo\([\w.]+\)", "0"),
    (r"^(divu?)\s+\$zero, ", r"\1 "),
    (r"^(teq.*), 7$", r"\1"),
    (r"^\.4byte\s+\(?([^()]*)\)?", r".word \1"),
    (r"^\.2byte", ".half"),
    (r"^\.space\s+(\d+),(\d+)", lambda match: ".byte " + ", ".join([match[2]] * int(match[1]))),
    (r"^c\.[ou](l[te])\.", r"c.\1."),
    (r"\$fcc", ""),
]


def string_as_bytes(line: str) -> str:
    directive, quoted = line.split(None, 1)
    text = quoted[1:-1].encode().decode("unicode_escape") + "\0" * (directive == ".asciz")
    return ".byte " + ", ".join(str(ord(character)) for character in text)


def respell(assembly: str) -> Iterator[str]:
    segment = ".text"
    for line in map(str.strip, assembly.splitlines()):
        if line.startswith(".asci"):
            yield string_as_bytes(line)
            continue
        line = line.split("#")[0].strip()
        word, _, rest = line.replace("\t", " ").partition(" ")
        if not line or word in DROPPED:
            continue
        if word in (".section", ".bss", ".text", ".data"):
            segment = ".text" if ".text" in line else ".data"
            yield segment
        elif word == ".p2align":
            if segment == ".data":
                yield f".align {rest.split(',')[0]}"
        elif word == ".comm":
            name, size, _ = rest.split(",")
            yield f".data\n.align 3\n{name}: .space {size}\n{segment}"
        elif word == ".8byte":
            high, low = divmod(int(rest, 0) % 2**64, 2**32)
            yield f".word {low:#x}, {high:#x}"
        else:
            for pattern, replacement in REWRITES:
                line = re.sub(pattern, replacement, line)
            yield line


def translate(source: Path, *options: str) -> str:
    return "\n".join([PRELUDE, *respell(run([*CLANG, source, *options])), ""])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        print(translate(Path(sys.argv[1]), *sys.argv[2:]), end="")
    except Failure as failure:
        sys.exit(f"c_to_mars: {failure}")
