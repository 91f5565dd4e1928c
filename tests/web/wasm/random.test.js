// Runs tests/wasm, which says what differed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));

function expectAgreement(...words) {
  const program = join(root, "build/emscripten/tests/wasm/random_wasm.cjs");
  const run = spawnSync(process.execPath, [program, ...words], {
    encoding: "utf8",
    timeout: 300_000,
  });
  assert.equal(run.status, 0, run.stdout + run.stderr);
}

test("random programs as WebAssembly agree with the interpreter", () => {
  expectAgreement("0", "200");
});

test("so do programs that would overflow the engine's stack or confuse compact storage", () => {
  const folder = join(root, "tests/wasm/programs");
  expectAgreement(...readdirSync(folder).map((name) => join(folder, name)));
});
