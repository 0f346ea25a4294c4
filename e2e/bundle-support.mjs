// Runs bundled pages as the strictest host would: on an opaque origin, under the specification's default policy.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { findBrowser, run } from "./support.mjs";

export const STRICT =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:";

/** What a page needs once the bundler has warned that it has a worker, wasm or a fetched asset. */
export const WIDER = `${STRICT.replace("script-src", "script-src 'wasm-unsafe-eval'")}; worker-src blob:; connect-src data: blob:`;

/** Reads a txtar archive into { path: content }. */
export function readArchive(path) {
  const [, ...parts] = readFileSync(path, "utf8").split(/^-- (.+) --\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part, parts[i + 1]]])));
}

/** Bundles a page that must build. Resolves to its HTML and what was printed beside it. */
export async function bundle(cwd, ...args) {
  const { status, stdout, stderr } = await run(["bundle", ...(args.length ? args : ["index.html"]), "-o", "-"], {
    cwd,
  });
  assert.equal(status, 0, stderr);
  return { html: stdout, stderr };
}

// Runs in each frame before its own scripts. A page gives its verdict in <html data-result>, as `expect` does.
function prepare() {
  if (window === top) return;
  const say = (text) => parent.postMessage(text, "*");
  addEventListener("securitypolicyviolation", (e) => say(`${e.effectiveDirective} blocked ${e.blockedURI}`), true);
  addEventListener("error", (e) => say(`uncaught: ${e.message}`));
  addEventListener("unhandledrejection", (e) => say(`unhandled: ${e.reason}`));
  addEventListener("load", function poll() {
    const { result } = document.documentElement.dataset;
    setTimeout(result ? () => say(result) : poll, 10);
  });
  const frame = () => new Promise((next) => setTimeout(next, 10));
  Object.assign(window, {
    /** Passes once read() gives the wanted values. */
    async expect(read, want) {
      let got;
      for (const deadline = Date.now() + 20_000; got !== want && Date.now() < deadline; await frame()) {
        got = await Promise.try(read).then(String, String);
      }
      document.documentElement.dataset.result = got === want ? "pass" : `got ${got}, want ${want}`;
    },
    css: (selector, pseudo) => getComputedStyle(document.querySelector(selector), pseudo),
    /** The width of the image at a URL, or at the first url() in a CSS value. */
    widthOf: (url) =>
      new Promise((done) => {
        const image = new Image();
        image.onload = image.onerror = () => done(image.naturalWidth);
        image.src = /url\("(.*?)"\)/.exec(url)?.[1] ?? url;
      }),
  });
}

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml" };

/** Starts a browser and a server. The caller closes the sandbox. */
export async function openSandbox() {
  const sites = [];
  const server = createServer((request, response) => {
    const [, index, ...path] = new URL(request.url, "http://localhost").pathname.split("/");
    const { html, policy, dir } = sites[index] ?? {};
    try {
      const file = decodeURIComponent(path.join("/"));
      const body = dir ? readFileSync(join(dir, file)) : (html ?? "<!doctype html><link rel=icon href=data:,><body>");
      response.setHeader("content-type", `${TYPES[extname(file)] ?? "text/html"}; charset=utf-8`);
      if (policy) response.setHeader("content-security-policy", policy);
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  // In a process of its own, a frame can load before it has been given its size.
  const args = ["--disable-gpu", "--disable-site-isolation-trials"];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  const page = await browser.newPage();
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  await page.addInitScript(prepare);
  await page.goto(origin);

  /** Resolves to the first thing that a frame says: its verdict, or a fault. */
  function visit(site, sandbox) {
    const src = `${origin}/${sites.push(site) - 1}/index.html`;
    return page.evaluate(
      async (attributes) => {
        const frame = Object.assign(document.createElement("iframe"), attributes);
        // Frames lie on top of one another, since a browser does not lay out one that is off the screen.
        frame.style = "position: fixed; inset: 0; width: 600px; height: 400px";
        document.body.append(frame);
        const said = await new Promise((done) => {
          addEventListener("message", (event) => event.source === frame.contentWindow && done(event.data));
          setTimeout(done, 30_000, "no verdict");
        });
        frame.remove();
        return said;
      },
      { src, sandbox },
    );
  }

  return {
    /** Runs a bundle. */
    verdictOf: (html, policy = STRICT) => visit({ html, policy }, "allow-scripts"),
    /** Runs the index.html in a folder as it is, with no policy. */
    verdictOfSource: (dir) => visit({ dir }, "allow-scripts allow-same-origin"),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
