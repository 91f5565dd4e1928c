// What Emscripten's file system is given in place of Node's `fs`: it takes the C++'s paths, has the
// standard streams by their Linux names on every system, and never seeks in a pipe.
import fs from "node:fs";
import { paths } from "./paths.ts";
import { read, write } from "./streams.ts";

const standardNames = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
const unseekable = new Set([0, 1, 2]);

/** Emscripten drops O_NONBLOCK on its way to `openSync`, so glue.js notes it here. */
const opening = { isNonblocking: false };

function system(path: string): string {
  if (path === "/dev/null" && process.platform === "win32") return "\\\\.\\nul";
  return paths.forSystem(path);
}

function withPath<Rest extends unknown[], Result>(call: (path: string, ...rest: Rest) => Result) {
  return (path: string, ...rest: Rest): Result => call(system(path), ...rest);
}

function statusBy(call: (path: string) => fs.Stats): (path: string) => fs.Stats {
  return (path) =>
    standardNames.includes(path) ? fs.fstatSync(standardNames.indexOf(path)) : call(system(path));
}

function place(descriptor: number, position: number): number | null {
  return unseekable.has(descriptor) ? null : position;
}

export const files = {
  ...fs,
  opening,
  isLink(path: string): boolean {
    try {
      return fs.lstatSync(system(path)).isSymbolicLink();
    } catch {
      return false; // the open will say what is wrong
    }
  },
  statSync: statusBy(fs.statSync),
  lstatSync: statusBy(fs.lstatSync),
  accessSync: withPath(fs.accessSync),
  chmodSync: withPath(fs.chmodSync),
  mkdirSync: withPath(fs.mkdirSync),
  readdirSync: withPath((path) => fs.readdirSync(path)),
  rmdirSync: withPath(fs.rmdirSync),
  unlinkSync: withPath(fs.unlinkSync),
  readlinkSync: withPath((path) => paths.withSlashes(fs.readlinkSync(path))),
  renameSync: (from: string, to: string): void => fs.renameSync(system(from), system(to)),

  openSync(path: string, flags: number, mode: number): number {
    if (standardNames.includes(path)) return standardNames.indexOf(path);
    const nonblocking = opening.isNonblocking ? (fs.constants.O_NONBLOCK ?? 0) : 0;
    const descriptor = fs.openSync(system(path), flags | nonblocking, mode);
    if (!fs.fstatSync(descriptor).isFile()) unseekable.add(descriptor);
    return descriptor;
  },
  closeSync(descriptor: number): void {
    if (descriptor < standardNames.length) return;
    unseekable.delete(descriptor);
    fs.closeSync(descriptor);
  },
  readSync: (descriptor: number, buffer: Int8Array, _offset: 0, _length: number, at: number) =>
    read(descriptor, buffer, place(descriptor, at)),
  writeSync: (descriptor: number, bytes: Int8Array, _offset: 0, _length: number, at: number) =>
    write(descriptor, bytes, place(descriptor, at)),
};
