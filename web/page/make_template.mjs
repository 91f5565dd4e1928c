// node make_template.mjs PLAYER.mjs PAGE.html
// Joins the player, the script and the style into one file, which lacks only a title and a game.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { argv } from "node:process";
import { fileURLToPath, URL } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const [loader, output] = argv.slice(2);
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

function bundle(entry) {
  return buildSync({
    entryPoints: [beside(entry)],
    alias: { "marsc-player": resolve(loader) },
    define: { "import.meta.url": '""' },
    target: ["chrome111", "firefox121", "safari16.4"],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;
}

const script = bundle("main.ts");
const style = bundle("page.css");
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const parts = {
  script,
  style,
  player: gzipSync(readFileSync(loader.replace(/mjs$/, "wasm")), { level: 9 }).toString("base64"),
  policy: [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
};
const page = readFileSync(beside("page.html"), "utf8");
writeFileSync(
  output,
  page.replace(/{{(\w+)}}/g, (slot, name) => parts[name] ?? slot),
);
