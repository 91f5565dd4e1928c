// What is particular to the Node command: its package, its terminal and its paths.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { GifReader } from "omggif";
import { makeFolder, nodeCommand, root, shell } from "./desk.js";

test("the packed package, installed elsewhere, runs Doodle Jump and builds its page", (t) => {
  const run = shell(
    t,
    "/bin/false",
    `npm pack --silent "$ROOT/build/web" && mkdir empty && cd empty &&
     npm install --silent --offline --prefix . ../marsc-*.tgz &&
     game=node_modules/marsc/asm-games/doodle-jump && marsc=node_modules/.bin/marsc &&
     $marsc run $game --engine native --keys $game/demo.keys --max-frames 2000 --trace trace \
       --report report && $marsc build $game`,
  );
  assert.equal(run.status, 0, run.err);
  const read = (name) => readFileSync(join(run.folder, "empty", name), "utf8");
  const recorded = join(root, "tests/games/sessions/doodle-jump/demo.trace");
  assert.equal(read("trace"), readFileSync(recorded, "utf8"));
  assert.ok(JSON.parse(read("report")).interpreted_share < 0.01);
  assert.match(read("doodle-jump.html"), /^<!doctype html>/i);
});

test("a binary is refused, with what to ask for instead", (t) => {
  const run = shell(t, nodeCommand, "marsc build p.asm --emit exe; echo $?; ls", { "p.asm": "nop" });
  assert.match(run.err, /--emit html/);
  assert.equal(run.out, "2\np.asm\n");
});

test("a limit on address space is named, with a remedy that works", (t) => {
  const script = `ulimit -v 2000000; marsc run p.asm
    NODE_OPTIONS=--disable-wasm-trap-handler marsc run p.asm --engine native`;
  const run = shell(t, nodeCommand, script, { "p.asm": "li $v0, 1\n syscall" });
  assert.match(run.err, /^marsc: out of memory; under `ulimit -v`, set NODE_OPTIONS=\S+\n$/);
  assert.equal(run.out, "0");
});

test("an animation has the program's colours and timing", (t) => {
  const frame = (colour) => `li $t0, ${colour}\n sw $t0, ($gp)\n li $a0, 70\n li $v0, 32\n syscall\n`;
  const files = { "p.asm": frame("0xff0000") + frame("0x0000ff") };
  const { folder } = shell(t, nodeCommand, "marsc run p.asm --clock virtual --gif g.gif", files);
  const gif = new GifReader(readFileSync(join(folder, "g.gif")));
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  for (const [index, colour] of [[255, 0, 0, 255], [0, 0, 255, 255]].entries()) {
    gif.decodeAndBlitFrameRGBA(index, pixels);
    assert.deepEqual([...pixels.subarray(0, 4)], colour);
    assert.equal(gif.frameInfo(index).delay, 7);
  }
});

/** Runs a program on a pseudo-terminal, and then shows its status and the terminal's settings. */
function atTerminal(t, source) {
  const script = `trap : INT; '${nodeCommand}' run p.asm; echo status $?; stty -a`;
  const child = spawn("script", ["-qec", script, "/dev/null"], {
    cwd: makeFolder(t, { "p.asm": source }),
    env: { ...process.env, TERM: "xterm", COLORTERM: "truecolor", SHELL: "/bin/sh" },
  });
  t.after(() => child.kill());
  let unseen = "";
  child.stdout.on("data", (bytes) => (unseen += bytes));
  return {
    type: (keys) => child.stdin.write(keys),
    async shows(text) {
      while (!unseen.includes(text)) await once(child.stdout, "data");
      unseen = unseen.slice(unseen.indexOf(text) + text.length);
    },
  };
}

const patience = { timeout: 60_000 };

test("a game shows in the terminal, takes keys and gives the terminal back", patience, async (t) => {
  const terminal = atTerminal(
    t,
    `# Base Address for Display: 0x10008000
     li $t0, 0xff8001
     draw: sw $t0, ($gp)
     poll: lw $t0, 0xffff0000\n beqz $t0, poll\n lw $t0, 0xffff0004\n j draw`,
  );
  await terminal.shows("\x1b[?1049h");
  await terminal.shows("255;128;1");
  terminal.type("j");
  await terminal.shows("0;0;106");
  terminal.type("\x03");
  for (const text of ["\x1b[?1049l", "stopped by Ctrl-C", "status 130", " icanon", " echo "]) {
    await terminal.shows(text);
  }
});

test("a console program reads a line, and a key without Enter", patience, async (t) => {
  const ask = (prompt, service) =>
    `li $a0, '${prompt}'\n li $v0, 11\n syscall\n li $v0, ${service}\n syscall\n` +
    "addi $a0, $v0, 1000\n li $v0, 1\n syscall\n";
  const terminal = atTerminal(t, ask("?", 5) + ask("!", 12));
  await terminal.shows("?");
  terminal.type("23\r");
  await terminal.shows("1023!");
  terminal.type("a");
  for (const text of ["1097", "status 0", " icanon"]) await terminal.shows(text);
});

test("the paths of Windows", async () => {
  const entryPoints = [join(root, "web/node/paths.ts")];
  const [{ text }] = buildSync({ entryPoints, format: "esm", write: false }).outputFiles;
  const module = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const paths = module.windowsPaths("c:\\Users\\Ada");

  for (const [given, inside, forSystem] of [
    ["..\\lab 1\\main.asm", "../lab 1/main.asm", "../lab 1/main.asm"],
    ["C:\\Users\\Ada\\main.asm", "/Users/Ada/main.asm", "/Users/Ada/main.asm"],
    ["d:/marks\\", "/D:/marks/", "D:/marks/"],
    ["\\\\?\\D:\\marks", "/D:/marks", "D:/marks"],
    ["\\\\server\\share\\a.asm", "/UNC:/server/share/a.asm", "//server/share/a.asm"],
  ]) {
    assert.equal(paths.withSlashes(given), inside);
    assert.equal(paths.forSystem(inside), forSystem);
  }
  // Each would pass for a file in /box, and Windows would take it for another.
  for (const path of ["/box/..\\secret", "/box/D:/secret", "/box/D:secret", "/box/a:stream"]) {
    assert.throws(() => paths.forSystem(path), { code: "ENOENT" });
  }

  const convert = (line) => module.argumentsWithSlashes(line.split(" "), paths).join(" ");
  assert.equal(convert("run a\\b --keys=D:\\k -- c\\d"), "run a/b --keys=/D:/k -- c\\d");
  assert.equal(convert("build -oD:\\p --display 8x8:64x64@0"), "build -o/D:/p --display 8x8:64x64@0");
  assert.equal(convert("mars nc a\\b pa c\\d"), "mars nc a/b pa c\\d");
});
