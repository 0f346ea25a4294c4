// Seeded random pages. Each logs what runs when and which style wins, and Chromium's own account of the source is
// what the bundle, and the bundle of that bundle, must match.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { bundle, openSandbox } from "./bundle-support.mjs";
import { tempDir } from "./support.mjs";

const PAGES = 16;

let sandbox;
before(async () => {
  sandbox = await openSandbox();
});
after(() => sandbox.close());

function picker(seed) {
  let state = seed * 7919;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

function randomPage(seed) {
  const pick = picker(seed);
  const files = { "shared.js": 'log.push("shared"); export const uses = [];' };
  const file = (name, content) => {
    files[name] = content;
    return name;
  };
  const tags = Array.from({ length: 8 }, (_, i) => {
    const text = pick(["plain", "</script>", "<!--<script>", "$&"]);
    const classic = `var last = ${i}; log.push(${i}, ${JSON.stringify(text)}.length, !!document.querySelector("p"));`;
    const module = `import { uses } from "./shared.js"; log.push(${i}, uses.push(0), window.last);`;
    const style = `p { ${pick(["width", "height"])}: ${i + 1}px }`;
    return pick([
      () => `<script src="${file(`${i}.js`, classic)}"></script>`,
      () => `<script defer src="${file(`${i}.js`, classic)}"></script>`,
      () => `<script type="module" src="${file(`${i}.js`, module)}"></script>`,
      () => `<script type="module">${module}</script>`,
      () => `<script type="module">log.push(${i}); await new Promise(() => {});</script>`,
      () => `<link rel="stylesheet" ${pick(["", "media=print", "disabled"])} href="${file(`${i}.css`, style)}">`,
      () => `<style>@import "${file(`${i}.css`, style)}" ${pick(["", "layer(a)", "print"])};</style>`,
    ])();
  });
  const report = 'document.documentElement.dataset.result = ["log", log, css("p").width, css("p").height]';
  const head = `<!doctype html><script>const log = []; addEventListener("load", () => ${report})</script>`;
  return { ...files, "index.html": `${head}${tags.join("\n")}<p></p>` };
}

describe("bundling, and bundling a bundle, change nothing that a page does", { concurrency: 3 }, () => {
  for (let seed = 1; seed <= PAGES; seed++) {
    test(`seed ${seed}`, async (t) => {
      const files = randomPage(seed);
      const dir = tempDir(t, files);
      const want = await sandbox.verdictOfSource(dir);
      assert.match(want, /^log,/);
      const once = await bundle(dir);
      const twice = await bundle(tempDir(t, { "index.html": once.html }));
      for (const { html } of [once, twice]) assert.equal(await sandbox.verdictOf(html), want, files["index.html"]);
    });
  }
});
