// However lint ends, its server ends too, with whatever that started.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { mcpapp, start, tempDir } from "./support.mjs";

// At the method named, the server starts a child and never answers. Both ignore SIGTERM, and each
// holds a connection to the test for as long as it lives.
const SERVER = `
  import { fork } from "node:child_process";
  import { connect } from "node:net";
  import { createInterface } from "node:readline";
  const [port, hangAt] = process.argv.slice(2);
  const results = {
    initialize: { protocolVersion: "2025-11-25", capabilities: {} },
    "tools/list": { tools: [{ name: "slow", inputSchema: { type: "object" } }] },
    "resources/list": { resources: [] },
  };
  process.on("SIGTERM", () => {});
  if (!hangAt) connect(port, "127.0.0.1");
  else createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    if (method === hangAt) connect(port, "127.0.0.1", () => fork(process.argv[1], [port]));
    else if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
  });`;

for (const [signal, method, status] of [
  ["SIGINT", "initialize", 130],
  ["SIGTERM", "tools/call", 143],
  ["SIGKILL", "tools/call", null],
]) {
  test(`${signal} during ${method} leaves no server behind`, { timeout: 60_000 }, async (t) => {
    const ends = [];
    const listener = createServer((socket) => ends.push(once(socket.resume(), "close")));
    t.after(() => listener.close());
    await once(listener.listen(0, "127.0.0.1"), "listening");

    const server = [process.execPath, "server.mjs", String(listener.address().port), method];
    const cwd = tempDir(t, { "server.mjs": SERVER });
    const lint = start(mcpapp, ["lint", "--no-browser", "--call", "slow", "--", ...server], { cwd });
    while (ends.length < 2) await once(listener, "connection");

    const ended = await lint.stop(signal);
    assert.deepEqual([ended.status, ended.stdout], [status, ""]);
    await Promise.all(ends);
  });
}
