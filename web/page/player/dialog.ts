// The program's dialogs. They are not modal, so that the display can be read and a program that
// opens one after another can still be restarted.
import type { Dialog } from "./core.ts";
import { button, element } from "./dom.ts";

const titles: Record<Dialog["kind"], string> = {
  error: "Error",
  information: "Message",
  warning: "Warning",
  question: "Question",
  plain: "Message",
  confirm: "Select an option",
  input: "Input",
};

export class DialogBox {
  readonly element = element("dialog", { class: "dialog" });

  /** The answer is null if the dialog was dismissed. */
  constructor(private readonly answer: (answer: string | null) => void) {
    this.element.addEventListener("keydown", (event) => {
      // The player may still be holding a key of the game.
      if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
      if (event.key === "Escape") this.reply(null);
      event.stopPropagation();
    });
  }

  show({ kind, message }: Dialog): void {
    if (this.element.open) return;
    const field = element("input", { type: "text", autocapitalize: "off", autocomplete: "off" });
    field.setAttribute("aria-label", message.trim() || titles.input);
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || event.repeat) return;
      event.preventDefault();
      this.reply(field.value);
    });
    const choice = (label: string, answer: () => string | null) =>
      button(label, () => this.reply(answer()));
    const first = choice(kind === "confirm" ? "Yes" : "OK", () =>
      kind === "input" ? field.value : "yes",
    );
    first.className = "primary";
    const others =
      kind === "confirm"
        ? [choice("No", () => "no"), choice("Cancel", () => "cancel")]
        : kind === "input"
          ? [choice("Cancel", () => null)]
          : [];

    this.element.dataset.kind = kind;
    this.element.setAttribute("aria-label", titles[kind]);
    this.element.setAttribute("aria-describedby", "dialog-message");
    this.element.replaceChildren(
      element("h2", {}, titles[kind]),
      element("p", { id: "dialog-message" }, message),
      kind === "input" ? field : "",
      element("div", { class: "choices" }, first, ...others),
    );
    this.element.show();
    this.focus();
  }

  focus(): void {
    this.element.querySelector<HTMLElement>("input, button")?.focus();
  }

  close(): void {
    this.element.close();
  }

  private reply(answer: string | null): void {
    this.close();
    this.answer(answer);
  }
}
