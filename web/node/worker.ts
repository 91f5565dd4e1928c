// The thread that runs the compiled command.
import { join } from "node:path";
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
