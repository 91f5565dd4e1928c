// The thread that runs the compiled command.
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import createCommand from "marsc-command";
import { files } from "./files.ts";
import { host } from "./host.ts";
import { ask, job } from "./link.ts";
import { argumentsWithSlashes, paths } from "./paths.ts";
import { isTerminal } from "./streams.ts";

const pathVariables = ["MARSC_SANDBOX", "MARSC_WORKING_DIR", "MARSC_REPORT"];

function environment(): NodeJS.ProcessEnv {
  // The consoles of Windows have true colour, and do not say so.
  const variables = { ...(process.platform === "win32" && { COLORTERM: "truecolor" }) };
  return Object.fromEntries(
    Object.entries({ ...variables, ...process.env }).map(([name, value = ""]) => [
      name,
      pathVariables.includes(name) ? paths.withSlashes(value) : value,
    ]),
  );
}

// Compiled code says which branches are rare, and optimising what runs for a millisecond is a loss.
// These flags are known to the V8 of Node 20; one that lacked them would print a complaint.
if (process.versions.v8.startsWith("11.")) {
  setFlagsFromString("--experimental-wasm-branch-hinting --wasm-tiering-budget=20000000");
}

void createCommand({
  host,
  files,
  isTerminal,
  environment: environment(),
  currentFolder: () => paths.withSlashes(process.cwd()),
  printErr: () => {}, // what it would say is thrown too
  locateFile: (name: string) => join(job.packageFolder, "lib", name),
}).then((command) => {
  ask({ kind: "exit", status: command.callMain(argumentsWithSlashes(job.args, paths)) });
});
