// The terminal in raw mode, on the main thread.
import { Word } from "./protocol.ts";

const controlC = 3;
const controlZ = 26;

interface Hold {
  stream: number;
  enter: string;
  leave: string;
}

export function outputStream(stream: number): NodeJS.WriteStream {
  return stream === 1 ? process.stdout : process.stderr;
}

export class Terminal {
  private held: Hold | undefined;

  constructor(
    private readonly words: Int32Array,
    private readonly onControlC: () => void,
  ) {}

  get isHeld(): boolean {
    return this.held !== undefined;
  }

  hold(hold: Hold): void {
    this.held = hold;
    process.stdin.setRawMode(true);
    outputStream(hold.stream).on("resize", this.measure).write(hold.enter);
    this.measure();
  }

  release(): void {
    if (this.held === undefined) return;
    outputStream(this.held.stream).off("resize", this.measure).write(this.held.leave);
    this.held = undefined;
    process.stdin.setRawMode(false).pause();
  }

  /** Node's raw mode sends no signals, so the keys that would are obeyed here. Gives the rest. */
  takeControlKeys(bytes: Uint8Array): Uint8Array {
    const held = this.held;
    if (held === undefined) return bytes;
    if (bytes.includes(controlC)) this.onControlC();
    if (bytes.includes(controlZ) && process.platform !== "win32") {
      this.release();
      process.kill(0, "SIGTSTP");
      this.hold(held);
      process.stdin.resume();
    }
    return Uint8Array.from(bytes.filter((byte) => byte !== controlC && byte !== controlZ), (byte) =>
      byte === 13 ? 10 : byte,
    );
  }

  private readonly measure = (): void => {
    const { columns, rows } = outputStream(this.held?.stream ?? 1);
    // A serial line, or a pseudo-terminal that was never given a size, has none.
    Atomics.store(this.words, Word.Columns, columns || 80);
    Atomics.store(this.words, Word.Rows, rows || 24);
    Atomics.store(this.words, Word.Disturbed, 1);
  };
}
