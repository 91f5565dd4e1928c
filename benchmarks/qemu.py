"""Makes a Linux program for qemu-mipsel that runs the very instructions that MARS would.

Each branch and jump gets a nop for its delay slot, and syscalls 1, 9 and 10 go to a stub. Data
keeps its addresses. Jump tables are not relocated, so kernels must not have any, and a dump ends at
the first page never written, so their initialised data must come before any large .space.
"""

from pathlib import Path

from measure import Setup, run

TOOLS = ("qemu-mipsel", "mipsel-linux-gnu-as", "mipsel-linux-gnu-ld")

START = """
        .set noreorder
        .set noat
        .globl __start
__start: li $gp, 0x10008000
        li $sp, 0x103ffff0
"""

# $k0 is the place to return to. Printing changes registers, so a kernel prints last of all.
SERVICES = """
        li $v0, 10
service: li $k1, 9; bne $v0, $k1, 1f; nop
        lui $k1, 0x1000; lw $v0, 0($k1); addu $at, $v0, $a0; jr $k0; sw $at, 0($k1)
1:      li $k1, 1; beq $v0, $k1, 1f; nop
        li $a0, 0; li $v0, 4001; syscall
1:      addiu $a1, $sp, -4; move $a2, $zero; move $a3, $a0; li $k1, 10
        bgez $a0, 2f; nop
        negu $a0, $a0
2:      divu $0, $a0, $k1; mflo $a0; mfhi $v0
        addiu $v0, $v0, 48; addiu $a1, $a1, -1; sb $v0, 0($a1); addiu $a2, $a2, 1
        bnez $a0, 2b; nop
        bgez $a3, 3f; nop
        li $v0, 45; addiu $a1, $a1, -1; sb $v0, 0($a1); addiu $a2, $a2, 1
3:      li $a0, 1; li $v0, 4004; syscall
        jr $k0; nop
        .data
        .word 0x10040000  # the end of the heap
        .space 0xfffc
"""


def relocate(index: int, word: int) -> str:
    opcode, rs, rt = word >> 26, word >> 21 & 31, word >> 16 & 31
    target = f"L{index + 1 + ((word & 0xFFFF) ^ 0x8000) - 0x8000}"
    if opcode in (2, 3):
        return f"{'j' if opcode == 2 else 'jal'} L{(word & 0x3FFFFFF) - 0x100000}; nop"
    if opcode in (4, 5):
        return f"{'beq' if opcode == 4 else 'bne'} ${rs}, ${rt}, {target}; nop"
    if opcode in (1, 6, 7):
        name = {(1, 0): "bltz", (1, 1): "bgez", (6, 0): "blez", (7, 0): "bgtz"}[opcode, rt]
        return f"{name} ${rs}, {target}; nop"
    if opcode == 17 and rs == 8:
        return f"{'bc1t' if rt & 1 else 'bc1f'} $fcc{rt >> 2}, {target}; nop"
    if opcode == 0 and word & 63 in (8, 9):
        return f".word {word:#x}; nop"
    if word == 12:
        return f"la $k0, L{index + 1}; j service; nop"
    return f".word {word:#x}"


def dump(setup: Setup, source: Path, segment: str) -> list[int]:
    path = source.with_suffix(segment)
    run([setup.marsc, "mars", "a", "ae1", "dump", segment, "HexText", path, source])
    return [int(line, 16) for line in path.read_text().split()] if path.exists() else []


def build(setup: Setup, source: Path) -> Path:
    text, data = dump(setup, source, ".text"), dump(setup, source, ".data")
    lines = [START, *(f"L{i}: {relocate(i, word)}" for i, word in enumerate(text))]
    lines += [f"L{len(text)}:", SERVICES, *(f".word {word:#x}" for word in data)]
    lines += [".bss", f".space {0x3F0000 - 4 * len(data)}", ""]
    assembly, binary = setup.write(f"{source.stem}.s", "\n".join(lines)), source.with_suffix(".elf")
    run(["mipsel-linux-gnu-as", "-mips32", "-mfp32", assembly, "-o", source.with_suffix(".o")])
    run(["mipsel-linux-gnu-ld", "-Tdata=0x10000000", source.with_suffix(".o"), "-o", binary])
    return binary
