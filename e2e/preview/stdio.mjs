// Usage: node stdio.mjs APP.json
// Serves an app on stdio. Calling a tool named "crash", "flood" or "grow" does just that.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { answer } from "./app.mjs";

const app = JSON.parse(readFileSync(process.argv[2], "utf8"));
const send = (message) => console.log(JSON.stringify(message));
console.error(app.stderr ?? `serving as ${process.pid}`);

const effects = {
  crash() {
    console.error("panic: the tide table is missing");
    process.exit(3);
  },
  flood() {
    for (let thousands = 0; thousands < 100; thousands++) process.stderr.write("a line of no interest\n".repeat(1000));
    console.error("the flood is over");
  },
  grow() {
    app.tools.push({ name: "newcomer", inputSchema: { type: "object" } });
    send({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.method === "initialize" && !request.params.capabilities.extensions)
    Object.assign(app.results, app.plainResults);
  if (request.method === "tools/call") effects[request.params.name]?.();
  if (request.id !== undefined) send(answer(app, request));
}
