#!/usr/bin/env node
// The `marsc` command for Node: the main thread, which serves the worker (see protocol.ts).
import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel, Worker } from "node:worker_threads";
import { type Deadline, type Job, type Request, Word, stackMegabytes } from "./protocol.ts";
import { Terminal, outputStream } from "./terminal.ts";

const errorStatus = 2;
const endingSignals = (
  ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGXCPU", "SIGUSR1", "SIGUSR2"] as const
).filter((name) => name in constants.signals);

const packageFolder = fileURLToPath(new URL("..", import.meta.url));
const words = new Int32Array(new SharedArrayBuffer(4 * Word.Count));
const { port1: input, port2: workerInput } = new MessageChannel();
const terminal = new Terminal(words, () => onSignal("SIGINT"));
let timer: NodeJS.Timeout | undefined;
let isReading = false;

function wakeWorker(): void {
  Atomics.add(words, Word.Events, 1);
  Atomics.notify(words, Word.Events);
}

function exit(status: number, message = ""): never {
  terminal.release();
  if (message !== "") process.stderr.write(message);
  process.exit(status);
}

/** So that a shell sees the signal. Windows has none to die by, and Node ignores SIGPIPE. */
function dieBy(signal: number): never {
  terminal.release();
  for (const name of endingSignals) process.removeAllListeners(name);
  if (process.platform !== "win32") process.kill(process.pid, signal);
  exit(128 + signal);
}

function onSignal(name: NodeJS.Signals): void {
  const signal = constants.signals[name];
  if (Atomics.load(words, Word.Listening) === 0) dieBy(signal);
  Atomics.store(words, Word.Signal, signal);
  wakeWorker();
}

function onDeadline({ status, message, reportPath, report }: Deadline): never {
  try {
    if (reportPath === "/dev/stdout") process.stdout.write(report);
    else if (reportPath !== "") writeFileSync(reportPath, report);
  } catch (error) {
    exit(errorStatus, `${message}error: cannot write the report: ${String(error)}\n`);
  }
  exit(status, message);
}

function describe(error: Error): string {
  return /Cannot allocate Wasm memory|could not allocate memory/.test(error.message)
    ? "out of memory; under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler"
    : `internal error: ${error.stack}`;
}

function passOn(chunk: Uint8Array): void {
  input.postMessage(chunk);
  wakeWorker();
}

/** Takes no more than is asked for, since the rest may be meant for the next command. */
function readInput(): void {
  if (!isReading) {
    isReading = true;
    process.stdin.on("data", (chunk: Buffer) => {
      const keys = terminal.takeControlKeys(chunk);
      if (keys.length === 0) return;
      if (!terminal.isHeld) process.stdin.pause();
      passOn(keys);
    });
    for (const event of ["end", "error"]) process.stdin.on(event, () => passOn(new Uint8Array()));
  }
  process.stdin.resume();
}

/** Two turns of the event loop, between which input that was already waiting has come. */
async function settle(): Promise<void> {
  await new Promise(setImmediate);
  await new Promise(setImmediate);
}

async function serve(request: Request): Promise<void> {
  switch (request.kind) {
    case "read":
      readInput();
      return settle();
    case "write":
      return new Promise((done) => outputStream(request.stream).write(request.bytes, () => done()));
    case "hold":
      terminal.hold(request);
      return readInput(); // for Ctrl-C, even if the program never looks at a key
    case "release":
      return terminal.release();
    case "watch":
      timer = setTimeout(onDeadline, Math.min(request.deadline.ms, 2 ** 31 - 1), request.deadline);
      return;
    case "unwatch":
      return clearTimeout(timer);
    case "raise":
      return dieBy(request.signal);
    case "exit":
      return exit(request.status);
  }
}

const job: Job = { args: process.argv.slice(2), packageFolder, words, input: workerInput };
const worker = new Worker(join(packageFolder, "lib", "worker.cjs"), {
  workerData: job,
  transferList: [workerInput],
  resourceLimits: { stackSizeMb: stackMegabytes },
});
worker.on("message", async (request: Request) => {
  await serve(request);
  Atomics.add(words, Word.Answers, 1);
  wakeWorker();
});
worker.on("error", (error) => exit(errorStatus, `marsc: ${describe(error)}\n`));
for (const name of endingSignals) process.on(name, () => onSignal(name));
// A terminal that has gone fails each write, and its SIGHUP or its input ends the run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
