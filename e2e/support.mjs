// What the end-to-end tests share. They drive the built binary, named by $MCPAPP, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const repo = resolve(dirname(fileURLToPath(import.meta.url)), "..");

if (!process.env.MCPAPP) throw new Error("Set MCPAPP to a built mcpapp binary, or run scripts/test.");
export const mcpapp = resolve(process.env.MCPAPP);

/** Makes a folder outside the checkout that holds `files` (path: content), removed after test `t`. */
export function tempDir(t, files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "mcpapp-test-")));
  // The signal comes after the test's own hooks, which stop whatever still writes here.
  t.signal.addEventListener("abort", () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/**
 * Starts a program. `output` holds what it has printed so far, `printed(pattern)` resolves to the
 * first match in it, and `exited` to { status, signal, stdout, stderr }.
 */
export function start(program, args, { env, ...options } = {}) {
  const child = spawn(program, args, {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...env },
    ...options,
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      child.emit("output");
    });
  }
  const exited = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
  const printed = (pattern) =>
    new Promise((found, failed) => {
      const look = () => {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
        if (match) found(match);
      };
      child.on("output", look);
      look();
      exited.then(() => failed(new Error(`${program} ended without printing ${pattern}:\n${output.stderr}`)), failed);
    });
  const stop = (signal = "SIGINT") => {
    child.kill(signal);
    return exited;
  };
  return { child, output, exited, printed, stop };
}

/** Runs any program to its end, and rejects unless it succeeds. */
export async function mustRun(program, args, options) {
  const result = await start(program, args, options).exited;
  if (result.status !== 0) {
    throw new Error(`${program} ${args.join(" ")}: exit status ${result.status}\n${result.stdout}${result.stderr}`);
  }
  return result;
}

/** Runs mcpapp to its end. Resolves to { status, signal, stdout, stderr }. */
export const run = (args, options) => start(mcpapp, args, options).exited;

/** Starts `mcpapp preview` for the length of test `t`. Resolves to what `start` gives, plus its `url`. */
export async function startPreview(t, args, options) {
  const preview = start(mcpapp, ["preview", "--no-open", "--port", "0", ...args], options);
  t.after(() => preview.stop());
  const [url] = await preview.printed(/^http:\S+(?=\n)/m);
  return { ...preview, url };
}

/** The command that serves one of the official examples, such as "basic-react", on stdio. */
export const officialServer = (name) => [
  process.execPath,
  join(repo, "node_modules", "@modelcontextprotocol", `server-${name}`, "dist", "index.js"),
  "--stdio",
];

export function findBrowser() {
  if (process.env.MCPAPP_BROWSER) return process.env.MCPAPP_BROWSER;
  for (const name of ["chromium", "chromium-browser", "google-chrome"]) {
    for (const dir of process.env.PATH.split(delimiter)) {
      try {
        accessSync(join(dir, name), constants.X_OK);
        return join(dir, name);
      } catch {}
    }
  }
  throw new Error("Install Chromium, or name a browser in MCPAPP_BROWSER.");
}

/** Launches Chromium. The caller closes it. The headless shell isolates sites, as a user's browser does, only if asked. */
export const launchBrowser = () =>
  chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic", "--site-per-process"] });

const isLoopback = ({ hostname }) => /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(hostname);

/** Opens a page for the length of test `t`. It can reach nothing but loopback. */
export async function newPage(t, browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  t.after(() => context.close());
  await context.route(
    (url) => !isLoopback(url),
    (route) => route.abort(),
  );
  return context.newPage();
}
