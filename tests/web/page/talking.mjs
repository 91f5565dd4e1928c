// The console, dialogs, files and errors.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  build,
  buildSource,
  button,
  consoleText,
  ended,
  enter,
  game,
  macros,
  open,
  printed,
} from "./browser.mjs";

test("Squared-X is played to its end with its data files", async (t) => {
  const inGame = (name) => join(game("squared-x"), name);
  const files = ["--embed", inGame("words.txt"), "--embed", inGame("letters.txt")];
  const built = build([game("squared-x"), ...files]);
  assert.equal(built.warnings, "");
  const page = await open(t, built);
  await enter(page, "keyboard");
  await printed(page, "starting with D");
  await enter(page, "dustup");
  await ended(page);
  assert.match(await consoleText(page), /starting with D: dustup\n[^]*100/);
  assert.ok((await page.locator(".lines span").count()) > 0, "used letters have a colour");
  assert.equal(await page.locator("canvas").isVisible(), false);
});

test("a data file that was left out is named by the build and by the page", async (t) => {
  const built = build([game("squared-x")]);
  assert.match(built.warnings, /add --embed '.*words\.txt'/);
  const page = await open(t, built);
  await page.getByText(/could not open '\w+\.txt', which was not packed/).waitFor();
  await page.getByText("ended with status 1").waitFor();
});

const fileMacros = `${macros}
.macro open(%name, %flags)
  address($a0, %name)
  li $a1, %flags
  call(13)
  move $s0, $v0
.end_macro
.macro transfer(%service)
  move $a0, $s0
  call(%service)
  call(16)
.end_macro
.macro type(%name)
  open(%name, 0)
  sw $zero, ($gp)
  move $a1, $gp
  li $a2, 4
  transfer(14)
  move $a0, $gp
  call(4)
  li $a0, '|'
  call(11)
.end_macro
`;

test("a packed file is found by the end of its path, as on Windows", async (t) => {
  const names = [
    "a.txt",
    "sub/a.txt",
    "Data\\\\SUB\\\\a.txt",
    "C:/me/b.txt",
    "other/b.txt",
    ".hid",
  ];
  const files = {
    "test.asm": fileMacros + names.map((name) => `type("${name}")\n`).join(""),
    "data/a.txt": "top",
    "data/sub/a.txt": "sub",
    "data/b.txt": "b",
    "data/.hid": "no",
    "data/empty": "",
  };
  const page = await open(t, build(["test.asm", "--embed", "data/"], files));
  await ended(page);
  assert.equal(await consoleText(page), "top|sub|sub|b|||");
});

const visits = {
  "test.asm": `${fileMacros}
  open("visits", 9)
  address($a1, "é")
  li $a2, 1
  transfer(15)
  type("visits")`,
  visits: "0",
};

test("written files last between visits, apart from other pages', until erased", async (t) => {
  const [one, other] = [1, 2].map(() => build(["test.asm", "--embed", "visits"], visits));
  const page = await open(t, { ...one, others: [other.url] });
  await printed(page, "0é|");
  await page.goto(other.url);
  await printed(page, "0é|");
  await page.goto(one.url);
  await printed(page, "0éé|");

  await button(page, "Saved files").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  assert.equal(readFileSync(await download.path(), "latin1"), "0éé");
  await button(page, "Erase and restart").click();
  await printed(page, "0é|");
});

test("where storage is refused, they last until the page is closed", async (t) => {
  const page = await open(t, build(["test.asm", "--embed", "visits"], visits), {
    before: () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      }),
  });
  await page.getByText("will last only until the page is closed").waitFor();
  await button(page, "Run again").click();
  await printed(page, "0éé|");
});

test("the console takes keys, lines and the end of input", async (t) => {
  const source = `${macros}
  call(12)
  show($v0)
  call(5)
  show($v0)
  li $a0, 0
  move $a1, $gp
  li $a2, 9
  call(14)
  show($v0)`;
  const page = await open(t, buildSource(source));
  await page.getByPlaceholder("Press a key").waitFor();
  await page.keyboard.press("A");
  await printed(page, "A65");
  await page.keyboard.type("43");
  await page.keyboard.press("Backspace");
  await enter(page, "2");
  await button(page, "End input").click();
  await ended(page);
  assert.equal(await consoleText(page), "A65 42\n42 0 ");
});

test("the character display clears and places its cursor", async (t) => {
  const place = (column, row) => (column << 20) | (row << 8) | 7;
  const words = ["'x'", 12, "'y'", place(5, 2), "'@'", place(1, 0), "'!'"];
  const page = await open(
    t,
    buildSource(words.map((w) => `li $t1, ${w}\nsw $t1, 0xffff000c\n`).join("")),
  );
  await ended(page);
  assert.equal(await consoleText(page), " !\n\n     @");
});

test("dialogs give what MARS's give", async (t) => {
  const ask = (text, service) => `address($a0, "${text}")\ncall(${service})\nshow($a0)\n`;
  const source = `${macros}
  ${ask("Sure?", 50)} ${ask("Really?", 50)}
  ${ask("Age?", 51)} show($a1)
  ${ask("Height?", 51)} show($a1)
  address($a0, "Careful")
  li $a1, 2
  call(55)`;
  const page = await open(t, buildSource(source));
  const dialog = (text) => page.getByRole("dialog").filter({ hasText: text }).waitFor();
  await dialog("Sure?");
  await button(page, "No").click();
  await dialog("Really?");
  await page.keyboard.press("Escape");
  await dialog("Age?");
  await page.keyboard.type("21\n");
  await dialog("Height?");
  await button(page, "Cancel").click();
  await dialog("WarningCareful");
  await page.keyboard.press("Enter");
  await ended(page);
  assert.equal(await consoleText(page), "1 -1 21 0 0 -2 ");
});

test("an error has its line, and names, source, output and dialogs stay text", async (t) => {
  const markup = "</script></title><img src=x onerror=alert(1)><!--<script>{{game}}&amp;$&";
  const name = "<img src=x>&lt;{{game}}.asm";
  const source = `.data\ntext: .asciiz "${markup}"\n.text\nla $a0, text\nli $v0, 4\nsyscall
li $v0, 55\nsyscall\nlw $t0, 2($zero) # ${markup}\n`;
  const files = { [name]: source, "<!--<script>": markup };
  const words = [name, "--embed", "<!--<script>", "--title", markup, "--buttons", markup];
  const page = await open(t, build(words, files));
  assert.equal(await page.getByRole("dialog").locator("p").textContent(), markup);
  await button(page, "OK").click();
  const error = await page.getByRole("alert").textContent();
  assert.ok(error.startsWith(`${name}:9: run-time error: `), error);
  assert.ok(error.includes(`9 | lw $t0, 2($zero) # ${markup}`), error);
  assert.equal(await consoleText(page), markup);
  assert.equal(await page.title(), markup);
  assert.equal(await page.locator("img").count(), 0);
});
