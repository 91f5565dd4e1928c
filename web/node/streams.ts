// Reading and writing descriptors as POSIX has it, which the C++ counts on.
import { fstatSync, readSync, writeSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { receiveMessageOnPort } from "node:worker_threads";
import { ask, job, waitUntil, word } from "./link.ts";
import { Word } from "./protocol.ts";

const nap = 1; // in milliseconds, since Node cannot wait for a pipe without its event loop

export const isTerminal = [0, 1, 2].map(isatty);
const inputIsFile = fstatSync(0).isFile();

let unread: Uint8Array | undefined; // empty at the end of the input
let hasAsked = false;
let seenSignal = 0;
/** A pipe of the program's that had nothing, or one of the process's that took nothing. */
const stalled = new Set<number>();
let mayGiveUp = false;

function hasInput(): boolean {
  unread ??= receiveMessageOnPort(job.input)?.message;
  if (unread !== undefined) hasAsked = false;
  return unread !== undefined;
}

function isNewSignal(): boolean {
  const before = seenSignal;
  seenSignal = word(Word.Signal);
  return seenSignal !== before;
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function napIfStalled(descriptor: number, ms: number): boolean {
  if (!stalled.delete(descriptor)) return false;
  waitUntil(() => false, Math.min(ms, nap));
  return true;
}

export function waitToRead(descriptor: number, ms: number): boolean {
  if (descriptor < 0) {
    waitUntil(isNewSignal, ms);
    return false;
  }
  if (descriptor > 0 || inputIsFile) return !napIfStalled(descriptor, ms);
  if (!hasInput() && !hasAsked) {
    hasAsked = true;
    ask({ kind: "read" });
  }
  waitUntil(() => hasInput() || isNewSignal(), ms);
  return hasInput();
}

/** The write that follows a wait does not block. */
export function waitToWrite(descriptor: number, ms: number): boolean {
  mayGiveUp = true;
  return !napIfStalled(descriptor, ms);
}

export function read(descriptor: number, buffer: Int8Array, position: number | null): number {
  if (descriptor !== 0 || inputIsFile) {
    try {
      return readSync(descriptor, buffer, 0, buffer.length, position);
    } catch (error) {
      if (codeOf(error) === "EAGAIN") stalled.add(descriptor);
      throw error;
    }
  }
  while (unread === undefined) waitToRead(0, Infinity);
  const size = Math.min(unread.length, buffer.length);
  buffer.set(unread.subarray(0, size));
  if (size > 0) unread = size < unread.length ? unread.subarray(size) : undefined;
  return size;
}

/** Only Node's own stream can bring text and escape sequences to a console of Windows. */
export function writeTerminal(stream: number, bytes: Int8Array | Uint8Array): void {
  ask({ kind: "write", stream, bytes: Uint8Array.from(bytes) });
}

export function write(descriptor: number, bytes: Int8Array, position: number | null): number {
  const givesUp = mayGiveUp;
  mayGiveUp = false;
  if (isTerminal[descriptor]) {
    writeTerminal(descriptor, bytes);
    return bytes.length;
  }
  for (;;) {
    try {
      return writeSync(descriptor, bytes, 0, bytes.length, position);
    } catch (error) {
      if (codeOf(error) === "EPIPE" && word(Word.Listening) === 0) {
        ask({ kind: "raise", signal: constants.signals.SIGPIPE ?? 13 });
      }
      if (codeOf(error) !== "EAGAIN") throw error;
      stalled.add(descriptor);
      if (givesUp || isNewSignal()) throw error;
      napIfStalled(descriptor, nap);
    }
  }
}
