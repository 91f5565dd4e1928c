// General MIDI notes from oscillators. A soundfont would be several times the size of the page, so
// each family of eight instruments gets one timbre.
import type { Sound } from "./core.ts";

interface Timbre {
  /** The strength of each harmonic, or none for noise. */
  harmonics: number[];
  attack: number; // seconds
  /** The time in which a held note falls to about a third. */
  decay: number;
  release: number;
}

const held = 1000;
const sawtooth = [1, 0.5, 0.33, 0.25, 0.2, 0.17, 0.14, 0.12];
const square = [1, 0, 0.33, 0, 0.2, 0, 0.14, 0, 0.11];
const timbre = (harmonics: number[], attack: number, decay: number, release: number): Timbre => ({
  harmonics,
  attack,
  decay,
  release,
});
const piano = timbre([1, 0.45, 0.25, 0.12, 0.08, 0.03], 0.004, 0.7, 0.06);
const families = [
  piano,
  timbre([1, 0, 0, 0.35, 0, 0, 0, 0, 0, 0.08], 0.002, 0.35, 0.15), // tuned percussion
  timbre([1, 0.8, 0.6, 0.4, 0, 0.3, 0, 0.25], 0.01, held, 0.02), // organ
  timbre([1, 0.7, 0.45, 0.15, 0.2, 0.1, 0.06], 0.003, 0.5, 0.05), // guitar
  timbre([1, 0.55, 0.2, 0.08], 0.006, 0.8, 0.04), // bass
  timbre(sawtooth, 0.05, held, 0.07), // strings
  timbre(sawtooth.slice(0, 5), 0.08, held, 0.12), // ensemble
  timbre([1, 0.9, 0.75, 0.55, 0.4, 0.25, 0.15], 0.025, held, 0.04), // brass
  timbre([1, 0.15, 0.6, 0.1, 0.35, 0.05, 0.15], 0.02, held, 0.03), // reed
  timbre([1, 0.2, 0.08], 0.03, held, 0.04), // pipe
  timbre(square, 0.003, held, 0.02), // synth lead
  timbre([1, 0.4, 0.3, 0.1], 0.15, held, 0.2), // synth pad
  timbre([1, 0, 0.4, 0, 0, 0.3], 0.02, 1.2, 0.2), // synth effects
  timbre([1, 0.9, 0.3, 0.5, 0.2, 0.2], 0.002, 0.3, 0.06), // ethnic
  timbre([1, 0.1, 0.3], 0.001, 0.09, 0.06), // percussive
  timbre([], 0.003, 0.25, 0.08), // sound effects
];
const mostVoices = 48;

export class Synth {
  private context: AudioContext | null = null;
  private mixer: AudioNode | null = null;
  private noise: AudioBuffer | null = null;
  private readonly voices = new Set<AudioScheduledSourceNode>();
  private isPaused = false;
  isMuted = false;

  constructor(private readonly onChange: () => void) {}

  /** Whether the program has played anything. */
  get isUsed(): boolean {
    return this.context !== null;
  }

  get isSilent(): boolean {
    return this.isMuted || (this.context?.state !== "running" && !this.isPaused);
  }

  /** A browser lets a page sound only once it has been touched. */
  get isBlocked(): boolean {
    return this.context?.state !== "running" && !navigator.userActivation.hasBeenActive;
  }

  /** To be called while handling a key or a tap. */
  unblock(): void {
    if (!this.isPaused && this.context?.state !== "running") void this.context?.resume();
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    void (isPaused ? this.context?.suspend() : this.context?.resume());
  }

  silence(): void {
    for (const voice of this.voices) voice.stop();
    this.voices.clear();
  }

  play({ pitch, milliseconds, instrument, volume }: Sound): void {
    const context = (this.context ??= new AudioContext());
    context.onstatechange = this.onChange;
    const isAudible = !this.isMuted && !this.isBlocked && volume > 0 && milliseconds > 0;
    if (!isAudible || this.voices.size >= mostVoices) return;
    if (this.mixer === null) {
      this.mixer = new DynamicsCompressorNode(context);
      this.mixer.connect(context.destination);
    }

    const { harmonics, attack, decay, release } = families[instrument >> 3] ?? piano;
    const start = context.currentTime;
    const end = start + Math.min(milliseconds / 1000, 6 * decay);
    const top = Math.min(start + attack, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(0.25 * (volume / 127) ** 2, top);
    envelope.gain.setTargetAtTime(0, top, decay);
    envelope.gain.setTargetAtTime(0, end, release);

    const voice = this.source(context, harmonics, 440 * 2 ** ((pitch - 69) / 12));
    voice.connect(envelope).connect(this.mixer);
    voice.onended = () => {
      this.voices.delete(voice);
      envelope.disconnect();
    };
    voice.start(start);
    voice.stop(end + 5 * release);
    this.voices.add(voice);
  }

  private source(
    context: AudioContext,
    harmonics: number[],
    frequency: number,
  ): AudioScheduledSourceNode {
    if (harmonics.length > 0) {
      const periodicWave = new PeriodicWave(context, { imag: [0, ...harmonics] });
      return new OscillatorNode(context, { type: "custom", periodicWave, frequency });
    }
    if (this.noise === null) {
      const length = context.sampleRate;
      this.noise = new AudioBuffer({ length, sampleRate: length });
      this.noise.copyToChannel(
        Float32Array.from({ length }, () => 2 * Math.random() - 1),
        0,
      );
    }
    const playbackRate = Math.min(1, frequency / 1000);
    return new AudioBufferSourceNode(context, { buffer: this.noise, loop: true, playbackRate });
  }
}
