// The Node command does what the native one does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nativeCommand, nodeCommand, shell } from "./desk.js";

const print = (text) => `.data\ntext: .asciiz "${text}"\n.text\nla $a0, text\nli $v0, 4\nsyscall\n`;
const opens = (name, flags) => `
  .data
  name: .asciiz "${name}"
  .text
  la $a0, name\n li $a1, ${flags}\n li $v0, 13\n syscall
  move $a0, $v0\n li $v0, 1\n syscall
  bltz $a0, end
  la $a1, name\n li $a2, 3\n li $v0, ${flags === 0 ? 14 : 15}\n syscall
  la $a0, name\n li $v0, 4\n syscall
  end:`;

const files = {
  "hello.asm": print("héllo\\n"),
  "crlf.asm": "\ufeff" + print("hi").replaceAll("\n", "\r\n"),
  "double.asm": "li $v0, 5\n syscall\n add $a0, $v0, $v0\n li $v0, 1\n syscall\n li $v0, 17\n syscall",
  "fault.asm": "jal f\n f: li $t0, 2\n lw $t1, ($t0)",
  "typo.asm": "addd $t0, $t1, $t2",
  "spin.asm": "spin: j spin",
  "slow.asm": "lui $a1, 0x1000\n lui $a2, 0x3f\n li $a0, 9\n again: li $v0, 15\n syscall\n j again",
  "nap.asm": "li $a0, 999999\n li $v0, 32\n syscall",
  "chatter.asm": "again: li $v0, 1\n syscall\n j again",
  "started.asm": "li $v0, 1\n syscall\n spin: j spin",
  "deep.asm": "f: addiu $sp, $sp, -4\n sw $ra, ($sp)\n jal f",
  "zeros.asm": "lui $t0, 0x1001\n sw $zero, ($t0)\n lw $t1, 4096($t0)",
  "arguments.asm": "lw $a0, 4($a1)\n li $v0, 4\n syscall",
  "box/save.asm": opens("saved", 9),
  "box/up.asm": opens("../hello.asm", 0),
  "box/link.asm": opens("link", 1),
  "box/pipe.asm": opens("pipe", 1),
};
const doodle = "$ROOT/asm-games/doodle-jump";
const replay = `${doodle} --keys ${doodle}/demo.keys --max-frames 300`;
const ending = "grep -E '\"(ending|status|signal)\"' report";

// A script, and something that its output must show.
const cases = {
  "text, however it was saved": ["marsc run hello.asm; marsc run crlf.asm", /h.*llo\nhi$/],
  "input from a pipe, a file and nowhere": [
    "printf '21\\r\\n' | marsc run double.asm; echo :$?; echo 4 >in; marsc run double.asm <in; " +
      "(sleep 0.3; echo 5) | marsc run double.asm; marsc run double.asm </dev/null",
    /^42:42\n810$/,
  ],
  "errors and their statuses": [
    "for e in native interpreter; do marsc run fault.asm --engine $e; echo $?; done; " +
      "marsc check typo.asm; echo $?; marsc run absent.asm; marsc run hello.asm --max-step 3",
    /^3\n3\n2\n$/,
  ],
  "sizes that overflow 32 bits": [
    "echo '.data\n.word 0:0x40000000' >p.asm; marsc check p.asm 2>&1",
    /over the limit/,
  ],
  "help": ["marsc --version; marsc run --help; marsc diff -h; marsc mars h", /--sandbox DIR/],
  "the program's arguments": ["marsc run arguments.asm -- a 'C:\\b é'", /C:\\b/],
  "a source on a pipe": ["cat hello.asm | marsc run /dev/stdin; marsc run <(cat crlf.asm)", /hi$/],
  "Doodle Jump's trace and picture": [
    `for e in native interpreter auto; do marsc run ${replay} --engine $e --trace - ` +
      "--screenshot s.png | md5sum; done; md5sum s.png",
    /^(\w+ {2}-\n)\1\1/,
  ],
  "diff": [`marsc diff ${replay} | grep -v native:`, /^same/],
  "endless recursion": ["marsc run deep.asm --engine native 2>&1", /stack overflow/],
  "a dump stops at a page that was never stored to": [
    "marsc mars nc dump .data HexText d zeros.asm; wc -l <d",
    /1024/,
  ],
  "the sandbox": [
    "ln -s ../outside box/link; mkfifo box/pipe; " +
      "for p in save save up link pipe; do marsc run box/$p.asm --sandbox box; done; " +
      "cat box/saved; ls outside; ln -s ../hello.asm box/main.asm; " +
      "MARSC_SANDBOX=box marsc mars nc box/main.asm",
    /^3saved3saved-1-1-1savsav.*leads out of the sandbox/,
  ],
  "the time limit": [
    "mkfifo pipe; for p in spin slow nap double; do for e in native interpreter; do " +
      `marsc run $p.asm --engine $e --timeout 0.3 --report report <>pipe 2>/dev/null; ${ending}; ` +
      `done; done; marsc run chatter.asm --timeout 0.5 1<>pipe 2>/dev/null; echo $?; ` +
      "marsc diff spin.asm --max-steps 90000000000 --timeout 0.5 2>&1 | cut -c1-34",
    /^(.*time-limit.*\n.*4.*\n){8}4\nstopped at the time limit/,
  ],
  "the step and output limits": [
    "marsc run spin.asm --engine native --max-steps 5000001 --report - | grep '\"steps'; " +
      "marsc run chatter.asm --max-output 70001 | wc -c",
    /5000001,\n70001/,
  ],
  "a signal": [
    "marsc run started.asm --report report >out & until [ -s out ]; do sleep 0.02; done; " +
      `kill $!; wait $! 2>/dev/null; echo $?; ${ending}`,
    /^143\n.*signal/,
  ],
  "output that cannot be written": [
    "marsc run chatter.asm | head -c 3; echo ${PIPESTATUS[0]}; marsc check hello.asm >/dev/full; " +
      "echo $?; marsc run hello.asm --trace no/t; marsc run hello.asm --trace hello.asm",
    /^000141\n2\n$/,
  ],
  "the debugger, over a distance that is compiled": [
    "printf 'watch sky\\ncontinue\\ndelete\\ngoto 30000000\\nback\\nregisters\\nwhy ball\\nwhere\\n' | " +
      "marsc debug $ROOT/docs/examples/bounce.asm --engine native",
    /step 1145852\n[^]*step 29999999[^]*Nothing has written ball/,
  ],
  "the profile": [
    "marsc profile $ROOT/docs/examples/bounce.asm --max-frames 20 --callgrind out; cat out",
    /12,321 steps[^]*fn=\(1\) clear/,
  ],
  "an output keeps its mode": [
    "echo old >t; chmod 600 t; marsc run hello.asm --trace t; stat -c %a t; cat t; ls -A | wc -l",
    /600\nexit/,
  ],
  "C++ builds and runs": [
    "marsc build double.asm --emit cpp && export PKG_CONFIG_PATH=$ROOT/build/lib/pkgconfig && " +
      "c++ -std=c++20 double.cpp $(pkg-config --cflags --libs marsc) && echo 8 | ./a.out",
    /^16$/,
  ],
};

for (const [name, [script, expected]] of Object.entries(cases)) {
  test(name, (t) => {
    const [native, node] = [nativeCommand, nodeCommand].map((command) => {
      const { status, out, err } = shell(t, command, script, files);
      return { status, out, err };
    });
    assert.match(native.out, expected);
    assert.deepEqual(node, native);
  });
}
