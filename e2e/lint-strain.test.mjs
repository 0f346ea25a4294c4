// A browser that stalls or dies is the machine's fault, and never the view's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { mcpapp, repo, start, tempDir } from "./support.mjs";

const RENDERER = /--type=renderer/;
const BROWSER = /^(?!.*--type=).*--remote-debugging/;
const TIMEOUT_SECONDS = 12;

const inCases = (file) => join(repo, "testdata/lint-cases", file);

/** Starts lint on the jobs app with some changes. */
function startLint(t, changes) {
  const dir = tempDir(t, {
    "cases.mjs": `import { jobsApp } from ${JSON.stringify(pathToFileURL(inCases("jobs-app.mjs")))};
      export default [{ name: "app", app: jobsApp(${JSON.stringify(changes)}) }];`,
  });
  const server = [process.execPath, inCases("server.mjs"), join(dir, "cases.mjs"), "app"];
  return start(mcpapp, ["lint", "--format", "json", "--timeout", `${TIMEOUT_SECONDS}s`, "--", ...server]);
}

/** The IDs of the processes below `root` whose command line matches `pattern`. */
function descendants(root, pattern) {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, args]) => ({ pid, parent, args }));
  const below = (id) => rows.filter(({ parent }) => parent === id).flatMap((row) => [row, ...below(row.pid)]);
  return below(String(root)).flatMap(({ pid, args }) => (pattern.test(args) ? [Number(pid)] : []));
}

function signal(pids, name) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
}

/** Lints a sound view. While it waits for its first request, `disturb` gets those of lint's processes that match. */
async function lintDisturbed(t, pattern, disturb) {
  const server = createServer((_, response) => response.setHeader("Access-Control-Allow-Origin", "*").end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const lint = startLint(t, {
    ui: { csp: { connectDomains: [origin] } },
    onJobs: `fetch("${origin}").catch(() => {});`,
  });
  let disturbed = [];
  server.prependOnceListener("request", () => {
    disturbed = descendants(lint.child.pid, pattern);
    disturb(disturbed);
  });
  const outcome = await lint.exited;
  assert.notDeepEqual(disturbed, [], `lint did not get as far as the view's request: ${outcome.stderr}`);
  return outcome;
}

/** Demands a report with no error, or else a failure to run that has a way out. */
function assertViewIsNotBlamed({ status, stdout, stderr }) {
  if (status === 2) return assert.match(stderr, /help:/);
  assert.equal(status, 0, stdout);
}

describe("lint under strain", { concurrency: 2 }, () => {
  test("a renderer that gets no CPU is no loop", async (t) => {
    const outcome = await lintDisturbed(t, RENDERER, (renderers) => {
      signal(renderers, "SIGSTOP");
      const resume = setTimeout(signal, 1000 * (TIMEOUT_SECONDS + 1), renderers, "SIGCONT");
      t.after(() => clearTimeout(resume));
    });
    assertViewIsNotBlamed(outcome);
  });

  for (const [name, pattern] of Object.entries({ renderer: RENDERER, browser: BROWSER })) {
    test(`a ${name} that is killed is no fault of the view`, async (t) => {
      assertViewIsNotBlamed(await lintDisturbed(t, pattern, (pids) => signal(pids, "SIGKILL")));
    });
  }

  test("a view that loops on its result has still shaken hands", async (t) => {
    const { findings, skipped } = JSON.parse((await startLint(t, { onJobs: "for (;;);" }).exited).stdout);
    assert.deepEqual(
      findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ["error view-error"],
    );
    for (const { reason } of skipped) assert.doesNotMatch(reason, /handshake/);
  });
});
