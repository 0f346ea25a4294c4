// What the conformance suite runs as its client: a user of mcpapp, who lints the server and logs in whenever lint
// says to. All that reaches the suite's servers comes from mcpapp, but for the browser's visit to the login page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const url = process.argv.at(-1);
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

const home = mkdtempSync(join(tmpdir(), "mcpapp-conformance-"));
process.on("exit", () => rmSync(home, { recursive: true }));
const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, APPDATA: home };

async function mcpapp(args, onLine = console.log) {
  const child = spawn(process.env.MCPAPP, args, { cwd: home, env });
  createInterface(child.stdout).on("line", onLine);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const [status] = await once(child, "close");
  console.error(`$ mcpapp ${args.join(" ")}\n${stderr}exit status ${status}`);
  return { status, stderr };
}

const server = { url };
const clientFlags = [];
if (scenario === "auth/client-credentials-basic") {
  server.oauth = { grant: "client_credentials", clientId: context.client_id, clientSecret: context.client_secret };
} else if (scenario === "auth/basic-cimd") {
  clientFlags.push("--client-metadata-url", "https://conformance-test.local/client-metadata.json");
} else if (context.client_id) {
  clientFlags.push("--client-id", context.client_id, "--client-secret", context.client_secret);
}

// The calls that each scenario asks its client to make.
const calls = {
  tools_call: [{ name: "add_numbers", arguments: { a: 2, b: 3 } }],
  "http-standard-headers": [{ name: "test_headers" }],
  "http-invalid-tool-headers": [{ name: "valid_tool", arguments: { region: "us-west1" } }],
  "sse-retry": [{ name: "test_reconnection" }],
  "auth/scope-step-up": [{ name: "test-tool" }],
  "auth/authorization-server-migration": [{ name: "test-tool" }],
};
const scenarios = (context.toolCalls ?? calls[scenario] ?? []).map((call) => ({
  tool: call.name,
  arguments: call.arguments,
}));
writeFileSync(join(home, "mcpapp.json"), JSON.stringify({ version: 1, server, scenarios }));

// Nothing here bounds the logins: it is for mcpapp to stop advising them.
for (;;) {
  const lint = await mcpapp(["lint", "--no-browser"]);
  const advice = /run `mcpapp (login .+)`/.exec(lint.stderr);
  if (!advice) process.exit(lint.status === 2 ? 1 : 0);
  const login = await mcpapp([...advice[1].split(" "), "--no-open", ...clientFlags], (address) => fetch(address));
  if (login.status !== 0) process.exit(1);
}
