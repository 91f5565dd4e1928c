// The console's text. The core has obeyed the escape sequences, and says which lines changed.
import { type ConsoleChanges, plainColour, type Span } from "./core.ts";
import { element } from "./dom.ts";

// Boards and tables are spoilt by wrapping, so the type shrinks to fit them. Prose just wraps.
const drawing = / {3}\S|[|\u2500-\u259f]|([^\w\s.])\1{3}/;
const widestDrawing = 132;

function cssColour(colour: number): string {
  if (colour === plainColour) return "";
  return colour < plainColour ? `var(--ansi-${colour})` : `#${colour.toString(16).slice(1)}`;
}

function render({ text, ink, paper, bold, underlined, inverse }: Span): Node | string {
  if (ink === plainColour && paper === plainColour && !bold && !underlined && !inverse) return text;
  const span = element("span", {}, text);
  span.style.color = inverse ? cssColour(paper) || "var(--console)" : cssColour(ink);
  span.style.background = inverse ? cssColour(ink) || "var(--console-ink)" : cssColour(paper);
  span.classList.toggle("bold", bold);
  span.classList.toggle("underlined", underlined);
  return span;
}

export class Output {
  private readonly lines = element("div", { class: "lines" });
  readonly element = element(
    "div",
    { class: "output", role: "log", "aria-label": "Console", tabindex: "0" },
    this.lines,
  );
  private columns = 0;
  private followsEnd = true;

  constructor() {
    let lastTop = 0;
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (scrollHeight - scrollTop - clientHeight < 24) this.followsEnd = true;
      else if (scrollTop < lastTop) this.followsEnd = false;
      lastTop = scrollTop;
    });
    new ResizeObserver(() => this.follow()).observe(this.element);
  }

  get isEmpty(): boolean {
    return this.lines.childElementCount <= 1 && this.lines.textContent === "";
  }

  clear(): void {
    this.lines.replaceChildren();
    this.fitColumns(0);
    this.followsEnd = true;
  }

  change({ dropped, kept, lines, isGrid }: ConsoleChanges): void {
    if (kept === 0) this.lines.replaceChildren();
    for (let i = 0; kept > 0 && i < dropped; i++) this.lines.firstChild?.remove();
    for (let i = this.lines.childElementCount; i > kept; i--) this.lines.lastChild?.remove();
    for (const spans of lines) {
      this.lines.append(element("div", {}, ...spans.map(render)));
      const text = spans.map((span) => span.text).join("");
      const isWider = text.length > this.columns && text.length <= widestDrawing;
      if (isWider && (isGrid || spans.length > 4 || drawing.test(text))) {
        this.fitColumns(text.length);
      }
    }
    this.lines.classList.toggle("grid", isGrid);
    if (!isGrid) this.follow();
  }

  showEnd(): void {
    this.followsEnd = true;
    this.follow();
  }

  private fitColumns(columns: number): void {
    this.columns = columns;
    this.lines.style.setProperty("--columns", String(Math.max(1, columns)));
  }

  private follow(): void {
    if (this.followsEnd) this.element.scrollTop = this.element.scrollHeight;
  }
}
