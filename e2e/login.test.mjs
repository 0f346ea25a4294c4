// Logging in to protected servers that are made with the official SDKs. Their tokens last a few seconds.
import assert from "node:assert/strict";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./preview/driver.mjs";
import { mcpapp, repo, run, start, tempDir } from "./support.mjs";

const view = join(repo, "internal/check/checktest/example.html");
const commands = {
  TypeScript: [process.execPath, join(repo, "testdata/oauth/server.mjs")],
  Python: [join(repo, ".cache/venv/bin/python"), join(repo, "testdata/oauth/server.py")],
};

/** Starts a server, and makes an empty configuration folder, for the length of test `t`. */
async function protectedServer(t, sdk) {
  const [program, script] = commands[sdk];
  const server = start(program, [script, view]);
  t.after(() => server.stop("SIGKILL"));
  const [, url] = await server.printed(/^listening (\S+)\n/m);
  const home = tempDir(t, { browser: `#!${process.execPath}\nfetch(process.argv[2]);\n` });
  chmodSync(join(home, "browser"), 0o755);
  const lines = (kind) => server.output.stdout.split("\n").filter((line) => line.split(" ")[0] === kind);
  const tokens = () => [...lines("login"), ...lines("refresh")].flatMap((line) => line.split(" ").slice(1));
  const options = { cwd: home, env: { HOME: home, XDG_CONFIG_HOME: home } };
  return {
    url,
    options,
    /** Options under which the "browser" that mcpapp opens follows the login through. */
    withBrowser: { ...options, env: { ...options.env, MCPAPP_BROWSER: join(home, "browser") } },
    printed: server.printed,
    count: (kind) => lines(kind).length,
    stored: () => readdirSync(home, { recursive: true }).filter((path) => /mcpapp.logins.*\.json$/.test(path)),
    assertNoToken(text) {
      assert.notEqual(tokens().length, 0);
      for (const token of tokens()) assert.ok(!text.includes(token), `a token shows in ${text}`);
    },
  };
}

async function logIn({ url, options }) {
  const login = start(mcpapp, ["login", "--no-open", url], options);
  const [address] = await login.printed(/^http\S+(?=\n)/);
  assert.match(await (await fetch(address)).text(), /mcpapp is logged in/);
  const result = await login.exited;
  assert.deepEqual([result.status, result.stdout], [0, `${address}\n`], result.stderr);
  return result;
}

/** Takes the preview's offer to log in, which gives `reason`. */
async function logInFrom({ page, press }, reason) {
  await page.getByRole("alert").getByText(reason).waitFor();
  const [tab] = await Promise.all([page.context().waitForEvent("page"), press("Log in")]);
  await tab.getByText("mcpapp is logged in").waitFor();
  await tab.close();
  await page.getByRole("alert").waitFor({ state: "detached" });
}

for (const sdk of Object.keys(commands)) {
  test(`${sdk}: login, lint across a token's expiry, and logout`, async (t) => {
    const server = await protectedServer(t, sdk);
    const lint = (...args) => run(["lint", "--format", "json", ...args, server.url], server.options);
    const assertNeedsLogin = async () => {
      const { status, stderr } = await lint("--no-browser");
      assert.equal(status, 2);
      assert.ok(stderr.includes(`help: run \`mcpapp login ${server.url}`), stderr);
    };
    await assertNeedsLogin();
    const login = await logIn(server);

    // The first call returns once its token has expired, and the second puts its own token in its result.
    const linted = await lint("--call", "outlive_token", "--call", "show_forecast");
    assert.equal(linted.status, 0, linted.stderr);
    const { findings, checked } = JSON.parse(linted.stdout);
    assert.deepEqual(findings, []);
    assert.ok(checked[0].called && checked[0].rendered, linted.stdout);
    assert.ok(server.count("refresh") > 0);

    const played = await run(["run", "--call", "show_forecast", server.url], server.options);
    assert.match(played.stdout, /Sunny for \[redacted\]/, played.stderr);

    // Each of these finds the token expired, and a refresh token is good only once.
    await lint("--no-browser", "--call", "outlive_token");
    const together = await Promise.all([1, 2, 3].map(() => lint("--no-browser", "--call", "show_forecast")));
    for (const { status, stderr } of together) assert.equal(status, 0, stderr);
    assert.equal(server.count("login"), 1);

    assert.equal(server.stored().length, 1);
    const logout = await run(["logout", server.url], server.options);
    assert.deepEqual([logout.status, logout.stderr], [0, `Logged out of ${server.url}.\n`]);
    await server.printed(/^revoked/m);
    assert.deepEqual(server.stored(), []);
    await assertNeedsLogin();
    server.assertNoToken(JSON.stringify([login, linted, played, together]));
  });

  test(`${sdk}: the preview offers to log in, and offers again after a logout`, async (t) => {
    const server = await protectedServer(t, sdk);
    const received = [];
    const prepare = (page) =>
      page.on("websocket", (socket) => socket.on("framereceived", (frame) => received.push(frame.payload)));
    const preview = await open(t, [server.url, "--call", "show_forecast"], { ...server.options, prepare });
    await logInFrom(preview, "The server needs a login.");
    await preview.view.getByText("Sunny for [redacted]").waitFor();

    assert.equal((await run(["logout", server.url], server.options)).status, 0);
    await preview.press("Replay");
    await logInFrom(preview, "The server needs a login.");
    await preview.view.getByText("Sunny for [redacted]").waitFor();
    assert.equal(server.count("login"), 2);
    assert.match(received.join(), /Sunny/);
    server.assertNoToken(JSON.stringify([received, preview.sent, preview.process.output]));
  });
}

test("the preview steps up, and repeats no write unasked", async (t) => {
  const server = await protectedServer(t, "TypeScript");
  await logIn(server);
  const preview = await open(t, [server.url, "--call", "make_rain"], server.options);
  await logInFrom(preview, 'The login lacks the scope "write".');
  await preview.page.getByText("Server running").waitFor();
  await preview.press("Replay");
  await preview.model.getByText("It rains.").waitFor();
  assert.equal(server.count("rain"), 1);
});

test("the preview says why a login failed, and one can be started again", async (t) => {
  const server = await protectedServer(t, "TypeScript");
  const preview = await open(t, [server.url], server.options);
  const { page, press } = preview;
  await page.context().route(/\/authorize/, (route) => route.fulfill({ body: "Who are you?" }));
  const loginPage = async (button) => {
    const [request] = await Promise.all([
      page.context().waitForEvent("request", (r) => r.url().includes("/authorize")),
      press(button),
    ]);
    return new URL(request.url());
  };
  await loginPage("Log in");
  const { origin, searchParams: asked } = await loginPage("Start again");
  const refusal = new URLSearchParams({ state: asked.get("state"), iss: `${origin}/`, error: "access_denied" });
  await fetch(`${asked.get("redirect_uri")}?${refusal}`);
  await page.context().unroute(/\/authorize/);
  await logInFrom(preview, "access_denied");
  await preview.view.getByText("Sunny").waitFor();
});

test("a terminal offers to log in and to step up, and lint goes on", async (t) => {
  const server = await protectedServer(t, "TypeScript");
  const inTerminal = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const lint = () =>
    start("python3", ["-c", inTerminal, mcpapp, "lint", "--no-browser", "--call", "make_rain", server.url], {
      ...server.withBrowser,
      env: { ...server.withBrowser.env, TERM: "xterm", NO_COLOR: "1" },
      stdio: "pipe",
    });

  const declined = lint();
  await declined.printed(/needs a login\.\s+Log in now\?/);
  declined.child.stdin.write("n\n");
  assert.equal((await declined.exited).status, 2);
  assert.match(declined.output.stdout, /run `mcpapp login /);

  const agreed = lint();
  for (const question of [/needs a login\.\s+Log in now\?/, /lacks the scope "write"\.\s+Log in now\?/]) {
    await agreed.printed(question);
    agreed.child.stdin.write("\n");
  }
  assert.equal((await agreed.exited).status, 0, agreed.output.stdout);
  await server.printed(/^rain/m);
  assert.deepEqual([server.count("login"), server.count("rain")], [2, 1]);
  server.assertNoToken(agreed.output.stdout);
});

test("an interrupted login says so, and keeps the one before", async (t) => {
  const server = await protectedServer(t, "TypeScript");
  assert.equal((await run(["login", server.url], server.withBrowser)).status, 0);
  const abandoned = start(mcpapp, ["login", "--no-open", server.url], server.options);
  await abandoned.printed(/^http/);
  const { status, stderr } = await abandoned.stop();
  assert.equal(status, 130);
  assert.match(stderr, /interrupted, and nothing was stored/);
  assert.equal((await run(["lint", "--no-browser", server.url], server.options)).status, 0);
});
