// A scratch folder in which a shell script runs either command as `marsc`.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const nativeCommand = join(root, "build/marsc");
export const nodeCommand = join(root, "build/web/bin/marsc.mjs");

export function makeFolder(test, files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "marsc-")));
  test.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function shell(test, command, script, files) {
  const bin = makeFolder(test);
  fs.symlinkSync(command, join(bin, "marsc"));
  const folder = makeFolder(test, files);
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: bin, ROOT: root };
  const run = spawnSync("bash", ["-c", script], { cwd: folder, env, input: "", timeout: 120_000 });
  const text = (bytes) => bytes.toString("latin1").replaceAll(folder, "FOLDER");
  return { status: run.status, out: text(run.stdout), err: text(run.stderr), folder };
}
