// The worker's end of the protocol.
import { parentPort, workerData } from "node:worker_threads";
import { type Job, type Request, Word } from "./protocol.ts";

export const job = workerData as Job;

export function word(which: Word): number {
  return Atomics.load(job.words, which);
}

/** Tells whether the condition came to hold in time. Only the main thread can make it so. */
export function waitUntil(condition: () => boolean, ms = Infinity): boolean {
  const end = performance.now() + ms;
  for (;;) {
    const events = word(Word.Events);
    if (condition()) return true;
    const left = end - performance.now();
    if (left <= 0) return false;
    Atomics.wait(job.words, Word.Events, events, left);
  }
}

export function ask(request: Request): void {
  const answers = word(Word.Answers);
  parentPort?.postMessage(request);
  waitUntil(() => word(Word.Answers) !== answers);
}
