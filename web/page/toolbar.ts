// The title, and the buttons beside it.
import { element, iconButton, type Icon, isTouchScreen, relabel } from "./player/dom.ts";
import type { Stage } from "./player/stage.ts";
import type { SavedFiles } from "./saved_files.ts";

interface Tool {
  look(): [Icon, string];
  isShown(): boolean;
  isEnabled?(): boolean;
  use(): void;
}

function toolsFor(stage: Stage, files: SavedFiles): Tool[] {
  const { synth } = stage;
  return [
    {
      look: () => ["keyboard", "Show the keyboard"],
      isShown: () => stage.takesKeys() && isTouchScreen(),
      use: () => stage.openKeyboard(),
    },
    {
      look: () => ["files", "Saved files"],
      isShown: () => !files.isEmpty,
      use: () => files.showDialog(),
    },
    {
      look: () => (synth.isSilent ? ["mute", "Turn sound on"] : ["sound", "Turn sound off"]),
      isShown: () => synth.isUsed,
      use() {
        synth.isMuted = !synth.isSilent;
        synth.silence();
      },
    },
    {
      look: () => (stage.isPaused ? ["play", "Resume"] : ["pause", "Pause"]),
      isShown: () => true,
      isEnabled: () => stage.status !== "ended",
      use: () => stage.pause(!stage.isPaused),
    },
    { look: () => ["restart", "Restart"], isShown: () => true, use: () => stage.restart() },
    {
      look: () =>
        document.fullscreenElement ? ["shrink", "Leave full screen"] : ["grow", "Full screen"],
      isShown: () => document.fullscreenEnabled,
      use() {
        const root = document.documentElement;
        void (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
      },
    },
  ];
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly buttons: Map<Tool, HTMLButtonElement>;

  constructor(title: string, stage: Stage, files: SavedFiles) {
    const buttonFor = (tool: Tool) => {
      const made = iconButton(...tool.look(), () => {
        tool.use();
        this.update();
      });
      // If a click took the focus, the game's space bar would then press the button again.
      made.addEventListener("mousedown", (event) => event.preventDefault());
      return made;
    };
    this.buttons = new Map(toolsFor(stage, files).map((tool) => [tool, buttonFor(tool)]));
    this.element = element("header", {}, element("h1", {}, title), ...this.buttons.values());
    document.addEventListener("fullscreenchange", () => this.update());
    this.update();
  }

  update(): void {
    for (const [tool, made] of this.buttons) {
      relabel(made, ...tool.look());
      made.toggleAttribute("hidden", !tool.isShown());
      made.toggleAttribute("disabled", tool.isEnabled?.() === false);
    }
  }
}
