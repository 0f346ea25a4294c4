// What the conformance suite runs as its client: a user of mcpapp, who lints the server and logs in whenever lint
// says to. All that reaches the suite's servers comes from mcpapp, but for the browser's visit to the login page.
// It prints how it ended, and on stderr all that mcpapp said.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const url = process.argv.at(-1);
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

function end(outcome) {
  console.log(outcome);
  process.exit();
}

// Signed JWTs, DPoP, enterprise and workload logins, elicitation, and skills. Every other scenario runs.
if (/^(auth\/(client-credentials-jwt|dpop|enterprise-|wif-)|elicitation-|sep-2322-|sep-2640-)/.test(scenario)) {
  end("not offered");
}

const home = mkdtempSync(join(tmpdir(), "mcpapp-conformance-"));
process.on("exit", () => rmSync(home, { recursive: true }));
const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, APPDATA: home };

async function mcpapp(args, onLine = console.error) {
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
if (scenario === "json-schema-2020-12-preservation") {
  // A schema, as mcpapp has read it, must be sent back whole.
  await mcpapp(["lint", "--no-browser", "--snapshot", "snapshot.json", url]);
  const { tools } = JSON.parse(readFileSync(join(home, "snapshot.json"), "utf8"));
  calls[scenario] = [{ name: "json_schema_echo", arguments: { schema: tools[0].inputSchema } }];
}
const scenarios = (context.toolCalls ?? calls[scenario] ?? []).map((call) => ({
  tool: call.name,
  arguments: call.arguments,
}));
writeFileSync(join(home, "mcpapp.json"), JSON.stringify({ version: 1, server, scenarios }));

// Nothing here bounds the logins: it is for mcpapp to stop advising them.
for (;;) {
  const lint = await mcpapp(["lint", "--no-browser"]);
  const advice = /run `mcpapp (login .+)`/.exec(lint.stderr);
  if (!advice) end(lint.status === 2 ? "gave up" : "finished");
  const login = await mcpapp([...advice[1].split(" "), "--no-open", ...clientFlags], (address) => fetch(address));
  if (login.status !== 0) end("gave up");
}
