// The compiled command blocks, as the native one does, so it runs on a worker thread. The main
// thread stays free for what only it can have: signals, standard input and the terminal.
import type { MessagePort } from "node:worker_threads";

/** The words of the memory that the two threads share. */
export const enum Word {
  /** Counts all that the main thread has done; the worker sleeps on it. */
  Events,
  Answers,
  Listening,
  Signal,
  Columns,
  Rows,
  Disturbed,
  Count,
}

export interface Job {
  args: string[];
  packageFolder: string;
  words: Int32Array;
  /** Brings standard input a chunk at a time, and an empty one at its end. */
  input: MessagePort;
}

/** What to do if a time limit is reached in work that never looks at the clock. */
export interface Deadline {
  ms: number;
  status: number;
  message: string;
  reportPath: string;
  report: string;
}

/** The worker waits for each to be done. */
export type Request =
  | { kind: "read" }
  | { kind: "write"; stream: number; bytes: Uint8Array }
  | { kind: "hold"; stream: number; enter: string; leave: string }
  | { kind: "release" }
  | { kind: "watch"; deadline: Deadline }
  | { kind: "unwatch" }
  | { kind: "raise"; signal: number }
  | { kind: "exit"; status: number };

/** Enough for a program that fills MARS's stack with the smallest frames. */
export const stackMegabytes = 128;
