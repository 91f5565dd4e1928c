// The field in which the console's input is typed. It also calls up a phone's own keyboard, whose
// keys come only as changes to the text.
import { button, element, iconButton } from "./dom.ts";

export interface Typing {
  /** Whether keys go to the program one by one, and not as lines. */
  takesKeys(): boolean;
  press(key: string, isRepeat: boolean): void;
  type(lines: string): void;
  endInput(): void;
}

export class Prompt {
  readonly field = element("input", {
    type: "text",
    "aria-label": "Console input",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "enter",
  });
  private readonly end = button("End input", () => this.endInput(), {
    class: "quiet",
    title: "Tell the program that there is no more input (Ctrl-D)",
  });
  private readonly enter = iconButton("enter", "Enter", () => this.submit());
  readonly element = element(
    "div",
    { class: "prompt", hidden: "" },
    this.field,
    this.end,
    this.enter,
  );

  constructor(private readonly typing: Typing) {
    this.field.addEventListener("keydown", (event) => this.onKey(event));
    this.field.addEventListener("paste", (event) => this.onPaste(event));
    this.field.addEventListener("input", () => {
      if (typing.takesKeys()) this.pressText();
    });
    // Taking the focus would put a phone's keyboard away.
    this.enter.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** `wanted` is what the console waits for now, if anything. */
  ask(wanted: "line" | "key" | null): void {
    const takesKeys = this.typing.takesKeys();
    this.field.placeholder = takesKeys ? "Press a key" : wanted ? "Type, then press Enter" : "";
    this.element.classList.toggle("asking", wanted !== null);
    this.end.hidden = takesKeys;
    if (takesKeys) this.pressText();
  }

  private pressText(): void {
    const text = this.field.value;
    if (text !== "") this.field.value = "";
    for (const key of text) this.typing.press(key, false);
  }

  private submit(): void {
    if (this.typing.takesKeys()) this.typing.press("\n", false);
    else this.typing.type(`${this.field.value}\n`);
    this.field.value = "";
  }

  private endInput(): void {
    if (this.field.value !== "") this.submit();
    this.typing.endInput();
  }

  private onKey(event: KeyboardEvent): void {
    const ends = event.ctrlKey && event.key === "d";
    if (event.isComposing || (!ends && event.key !== "Enter")) return;
    event.preventDefault();
    if (ends) this.endInput();
    else this.submit();
  }

  // The field would turn the line ends into spaces.
  private onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text").replace(/\r\n?/g, "\n") ?? "";
    const whole = pasted.lastIndexOf("\n") + 1;
    if (whole === 0 || this.typing.takesKeys()) return;
    event.preventDefault();
    this.typing.type(this.field.value + pasted.slice(0, whole));
    this.field.value = pasted.slice(whole);
  }
}
