"""Programs of any size, in shapes that are hard to compile quickly.

usage: shapes.py SHAPE INSTRUCTIONS >FILE.asm
"""

import random
import sys
from typing import Callable, Iterator

Pick = Callable[[int, int], int]

END = "move $a0, $s7\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall"


def branches(size: int, pick: Pick) -> Iterator[str]:
    """One loop round thousands of tests of variables."""
    yield ".data\nv: .space 4096\n.text\nli $s0, 3\ntop:"
    for i in range(size // 10):
        yield f"lw $t0, v+{4 * pick(0, 1000)}\naddi $t1, $t0, {i % 99}"
        yield f"blt $t1, {pick(0, 200)}, s{i}"
        yield f"add $s7, $s7, $t1\nsw $t1, v+{4 * pick(0, 1000)}\ns{i}:"
    yield f"addi $s0, $s0, -1\nblez $s0, out\nj top\nout:\n{END}"


def fills(size: int, pick: Pick) -> Iterator[str]:
    """Short loops, one after another."""
    for i in range(size // 7):
        yield f"addi $t0, $gp, {4 * pick(0, 2000)}\nli $t1, {pick(3, 40)}\nli $t2, {pick(0, 30000)}"
        yield f"l{i}: sw $t2, 0($t0)\naddi $t0, $t0, 4\naddi $t1, $t1, -1\nbgtz $t1, l{i}"
    yield END


def functions(size: int, _: Pick) -> Iterator[str]:
    """Small routines, each with a loop and each called once."""
    for i in range(size // 13):
        yield f"move $a0, $gp\nli $a1, {i % 50 + 3}\njal f{i}"
    yield END
    for i in range(size // 13):
        yield f"f{i}: li $t1, 0\nl{i}: lw $t0, 0($a0)\naddi $t0, $t0, {i % 7}\nsw $t0, 0($a0)"
        yield f"addu $s7, $s7, $t0\naddi $a0, $a0, 4\naddi $t1, $t1, 1\nblt $t1, $a1, l{i}\njr $ra"


def pixel_calls(size: int, _: Pick) -> Iterator[str]:
    """A picture drawn with a call for each pixel."""
    for i in range(size // 4):
        yield f"li $a0, {i % 64}\nli $a1, {i // 64 % 64}\nli $a2, {i % 999}\njal plot"
    yield f"{END}\nplot: sll $t0, $a1, 6\nadd $t0, $t0, $a0\nsll $t0, $t0, 2\nadd $t0, $t0, $gp"
    yield "sw $a2, 0($t0)\njr $ra"


def routines(size: int, pick: Pick) -> Iterator[str]:
    """Like a game: routines that draw, keep state and call one another."""
    count = size // 32
    yield ".data\nslots: .space 256\n.text"
    yield from (f"li $a0, 3\njal r{i}" for i in range(count))
    yield END
    for i in range(count):
        slot = f"slots+{4 * pick(0, 64)}"
        yield f"r{i}: addi $sp, $sp, -8\nsw $ra, 0($sp)\nsw $s0, 4($sp)\nlw $t0, {slot}"
        yield "andi $t0, $t0, 255\nsll $t0, $t0, 2\nadd $s0, $gp, $t0"
        yield f"li $t1, 0\nli $t2, {pick(0, 1 << 24)}\nfill{i}: sw $t2, 0($s0)"
        yield f"addi $s0, $s0, {(4, 128)[pick(0, 2)]}\naddi $t1, $t1, 1"
        yield f"blt $t1, {pick(3, 20)}, fill{i}\nlw $t3, {4 * pick(0, 32)}($s0)"
        yield f"beq $t3, $t2, done{i}\nmul $t3, $t3, {pick(3, 99)}\naddu $t3, $t3, $a0"
        yield f"sw $t3, {slot}\nblez $a0, done{i}\naddi $a0, $a0, -1\njal r{pick(0, count)}"
        yield f"done{i}: lw $ra, 0($sp)\nlw $s0, 4($sp)\naddi $sp, $sp, 8\njr $ra"


def sprite(size: int, pick: Pick) -> Iterator[str]:
    """A picture drawn by one straight run of loads and stores."""
    yield ".data\nc: .word 1, 2, 3, 4\nbase: .word 0x10008000"
    yield f".text\nlw $a0, base\njal draw\n{END}\ndraw:"
    for i in range(size // 4):
        yield f"lw $t1, c+{4 * pick(0, 4)}\naddi $t2, $a0, {4 * (i % 8000)}\nsw $t1, 0($t2)"
    yield "jr $ra"


def threaded(size: int, _: Pick) -> Iterator[str]:
    """Threaded code: each piece jumps to the next through a table."""
    yield ".data\ntable:"
    yield from (f".word c{i + 1}" for i in range(size // 4))
    yield ".text\nla $s0, table"
    for i in range(size // 4):
        yield f"c{i}: addiu $s7, $s7, {i % 999}\nlw $t0, 0($s0)\naddiu $s0, $s0, 4\njr $t0"
    yield f"c{size // 4}:\n{END}"


SHAPES: dict[str, Callable[[int, Pick], Iterator[str]]] = {
    shape.__name__: shape
    for shape in (branches, fills, functions, pixel_calls, routines, sprite, threaded)}


def generate(shape: str, instructions: int) -> str:
    return "\n".join([*SHAPES[shape](instructions, random.Random(1).randrange), ""])


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SHAPES or not sys.argv[2].isdigit():
        sys.exit(f"{__doc__}\nThe shapes are {', '.join(SHAPES)}.")
    print(generate(sys.argv[1], int(sys.argv[2])), end="")
