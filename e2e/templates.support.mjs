// Makes projects with `mcpapp init`, outside the checkout, and talks to their servers.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { mcpapp, mustRun, repo, start, tempDir } from "./support.mjs";

/** MCPAPP_TEMPLATES=all checks every combination, each with an install of its own. */
export const exhaustive = process.env.MCPAPP_TEMPLATES === "all";

/** Creates and bundles a project. Unless it is to `install`, it borrows the packages that scripts/test installed. */
export async function createProject(t, { template, server, ui, install = false }) {
  const dir = join(tempDir(t), `Café ${template}`);
  const init = ["init", dir, "--template", template, "--server", server, "--ui", ui];
  await mustRun(mcpapp, install ? init : [...init, "--no-install"]);
  if (install) return dir;
  if (server === "node" || ui === "react") symlinkSync(join(repo, "templates/node_modules"), join(dir, "node_modules"));
  if (server === "python") symlinkSync(join(repo, ".cache/venv"), join(dir, ".venv"));
  if (ui === "react") await mustRun(mcpapp, ["bundle"], { cwd: dir });
  return dir;
}

export function scenariosOf(dir) {
  return JSON.parse(readFileSync(join(dir, "mcpapp.json"), "utf8").replace(/^\s*\/\/.*$/gm, "")).scenarios;
}

/** Serves a project over HTTP, as its README says to, for the length of test `t`. Resolves to the endpoint. */
export async function serveHttp(t, dir, server) {
  if (server === "go") await mustRun("go", ["build", "-o", "binary"], { cwd: dir });
  const [program, ...args] = {
    go: [join(dir, "binary")],
    node: [process.execPath, "--import", "tsx", "server/main.ts"],
    python: [join(dir, ".venv/bin/python"), "-m", "server"],
  }[server];
  // The Go binary must need nothing beside it.
  const child = start(program, [...args, "--http", "--port", "0"], { cwd: server === "go" ? tempDir(t) : dir });
  t.after(() => child.stop());
  const [origin] = await child.printed(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  return new URL("/mcp", origin);
}

/** Connects the official client for the length of test `t`. `mode` is "legacy", or "auto" for the newest revision. */
export async function connect(t, url, mode = "legacy") {
  const client = new Client({ name: "test", version: "0" }, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(url));
  t.after(() => client.close());
  return client;
}
