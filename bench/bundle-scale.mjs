// @ts-check
// Checks that the bundler's time and memory grow in line with its input, up to ten times a usual view.
// Usage: node bench/bundle-scale.mjs
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mcpappBinary, peakMemory, printMachine, printTable, scratchDir, target, timeSideBySide } from "./measure.mjs";

const mcpapp = mcpappBinary();
const PAGE = '<!doctype html><script type="module" src="0.ts"></script>';

/** @type {(count: number, make: (i: number) => string) => string} */
const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("\n");

/** Modules in which each imports those that `importsOf` names. @type {(count: number, importsOf: (i: number) => number[]) => Record<string, string>} */
function modules(count, importsOf) {
  const files = Array.from({ length: count }, (_, i) => {
    const imports = importsOf(i).filter((other) => other < count);
    const head = imports.map((other) => `import { run${other} } from "./${other}";\n`).join("");
    const sum = imports.map((other) => ` + run${other}(n)`).join("");
    return [`${i}.ts`, `${head}export function run${i}(n: number) { return Math.sin(n + ${i})${sum}; }`];
  });
  return { "index.html": PAGE, ...Object.fromEntries(files) };
}

/** A view of about `megabytes`, in equal parts of markup, style, script and images. @param {number} megabytes */
function largeView(megabytes) {
  const rows = megabytes * 3000;
  const images = Array.from({ length: megabytes * 10 }, (_, i) => [`${i}.png`, `${i} `.padEnd(19_000, "x")]);
  const markup = repeat(
    rows,
    (i) => `<p class="row-${i}" title="Row ${i}">The text of row ${i}, which is long enough.</p>`,
  );
  return {
    "index.html": `${PAGE}<link rel="stylesheet" href="a.css">${markup}${repeat(images.length, (i) => `<img src="${i}.png">`)}`,
    "a.css": repeat(
      rows,
      (i) => `.row-${i}::after { content: "the note of row ${i}, also long enough"; margin: ${i}px ${i % 7}em }`,
    ),
    "0.ts": repeat(
      rows,
      (i) => `document.querySelector(".row-${i}")?.addEventListener("click", () => alert("row ${i}"));`,
    ),
    ...Object.fromEntries(images),
  };
}

/** @type {Record<string, (scale: number) => Record<string, string>>} */
const SHAPES = {
  "500 and 5,000 modules, as a tree": (scale) => modules(500 * scale, (i) => [2 * i + 1, 2 * i + 2]),
  "500 and 5,000 modules, as a chain": (scale) => modules(500 * scale, (i) => [i + 1]),
  "a view of 1 and 10 MB": largeView,
};

/** @param {Record<string, string>} files */
function commandFor(files) {
  const cwd = scratchDir();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return { argv: [mcpapp, "bundle", "index.html"], cwd };
}

const results = [];
for (const [name, shape] of Object.entries(SHAPES)) {
  const [usual, large] = [commandFor(shape(1)), commandFor(shape(10))];
  const ms = timeSideBySide({ usual, large });
  const mb = { usual: await peakMemory(usual), large: await peakMemory(large) };
  results.push({ name, ms, mb, kb: statSync(join(large.cwd, "dist", "index.html")).size / 1000 });
}

printMachine();
printTable(
  ["Input", "Usual", "Ten times", "Output at ten times"],
  results.map(({ name, ms, mb, kb }) => [
    name,
    `${ms.usual.toFixed(0)} ms, ${mb.usual.toFixed(0)} MB`,
    `${ms.large.toFixed(0)} ms, ${mb.large.toFixed(0)} MB`,
    `${kb.toFixed(0)} KB`,
  ]),
);
for (const { name, ms, mb } of results) {
  const [time, memory] = [ms.large / ms.usual, mb.large / mb.usual];
  target(
    time <= 15 && memory <= 15,
    `${name}: ${time.toFixed(1)}x the time, ${memory.toFixed(1)}x the memory (at most 15x)`,
  );
}
