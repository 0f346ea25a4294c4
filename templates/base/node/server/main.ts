// Serves the app over stdio, or with --http over Streamable HTTP.

import { createServer as createHttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "./server.ts";

function serveHttp(host: string, port: number): void {
  const handle = toNodeHandler(createMcpHandler(createServer));
  // These keep web pages out. Each answers 403 itself when it refuses.
  const guards = [localhostOriginValidation()];
  if (["127.0.0.1", "::1", "localhost"].includes(host)) guards.push(localhostHostValidation());

  const web = createHttpServer((request, response) => {
    if (request.url?.split("?")[0] !== "/mcp") response.writeHead(404).end();
    else if (guards.every((allows) => allows(request, response))) handle(request, response);
  });
  web.listen(port, host, () => {
    console.error(`listening on http://${host}:${(web.address() as AddressInfo).port}/mcp`);
  });
}

const { values: flags } = parseArgs({
  options: {
    http: { type: "boolean" },
    host: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "3000" },
  },
});

// Both take a factory, which lets them speak the 2026 revision as well as the earlier ones.
// Over stdio, standard output belongs to the protocol: print with console.error.
if (flags.http) serveHttp(flags.host, Number(flags.port));
else serveStdio(createServer);
