// A server of no SDK, whose tools have data of every awkward shape. It offers each view that has been built.
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const string = { type: "string" };
const number = { type: "number" };
const list = (items) => ({ type: "array", items });
const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const orNull = (schema) => ({ anyOf: [schema, { type: "null" }] });
const texts = (...blocks) => ({ content: blocks.map((text) => ({ type: "text", text })) });
const data = (structuredContent) => ({ ...texts(JSON.stringify(structuredContent)), structuredContent });
const range = (length, make) => Array.from({ length }, (_, i) => make(i));
const keyed = (keys, make) => Object.fromEntries(keys.map((key, i) => [key, make(i)]));

const markup = `</script><img src=x onerror="document.title='run'">`;
const oddKeys = [markup, `a"b\\c\n\${d}\``, "*/ e", "2024", "", "größe", "名前", "f & g", "constructor", "class"];
const columns = range(24, (i) => `measure_${String.fromCharCode(97 + i)}`);
const node = { $ref: "#/$defs/Node" };
const json = { $ref: "#/$defs/Json" };

/** Each is an outputSchema, if the tool has one, and a result, which the argument "answer" replaces. */
const TOOLS = {
  thousands: [
    object({ rows: list(object({ sku: string, count: number })) }),
    data({ rows: range(3000, (i) => ({ sku: `S-${i + 1}`, count: i % 17 })) }),
  ],
  wide: [
    object({ rows: list(object(keyed(columns, () => number))) }),
    data({ rows: range(3, (row) => keyed(columns, (i) => 1000 * row + i + 0.5)) }),
  ],
  names: [
    object({ [markup]: list(object(keyed(oddKeys, () => ({ ...string, description: `*/ ${markup}\u2028x` })))) }),
    data({ [markup]: [keyed(oddKeys, (i) => `${i} ${markup}`)] }),
  ],
  record: [
    object(
      {
        key: string,
        due: orNull({ ...string, format: "date-time" }),
        tags: list(string),
        owner: orNull(object({ name: string, address: object({ city: string }) }, [])),
        counts: { type: "object", additionalProperties: number },
        events: list({ oneOf: [object({ kind: { const: "move" }, to: string }), object({ kind: { const: "stop" } })] }),
      },
      ["key"],
    ),
    data({
      key: "OPS-7",
      due: "2026-03-09T12:00:00Z",
      tags: ["urgent", "roof"],
      owner: { name: "Facilities", address: { city: "Saltmouth" } },
      counts: { open: 3, closed: 11 },
      events: [{ kind: "move", to: "Review" }, { kind: "stop" }],
    }),
  ],
  tree: [
    {
      ...object({ root: node, extra: json }),
      $defs: {
        Node: object({ name: string, parent: orNull(node), children: list(node) }, ["name"]),
        Json: { anyOf: [string, list(json), { type: "object", additionalProperties: json }] },
      },
    },
    data({ root: { name: "src", children: [{ name: "lib", children: [{ name: "tide.ts" }] }] }, extra: "none" }),
  ],
  words: [object({ result: list(string) }), data({ result: ["rye", "spelt", "barley"] })],
  none: [object({ hits: list(object({ title: string })) }), data({ hits: [] })],
  untyped: [undefined, data({ byDay: { "2026-03-08": { visits: 41 }, "2026-03-09": { visits: 57 } }, site: "Quay" })],
  paged: [
    object({ cursor: string, valueOf: string, runs: list(object({ at: string, load: number })) }, ["runs"]),
    data({ runs: [{ at: "2026-03-09T12:00:00Z", load: 0.1 + 0.2 }] }),
  ],
  query: [undefined, data({ columns: ["berth", "depth"], rows: [["B4", 6.5]] })],
  status: [undefined, texts('{"tide": "ebb"}')],
  blocks: [undefined, texts('{"berth": "B4", "free": true}', '{"berth": "B5", "free": false}')],
  prose: [undefined, texts("Gales by evening.\n\nSmall craft should stay in harbour.")],
};

const fileOf = (name) => `views/${name}.html`;

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: "odd", version: "0.1.0" },
  }),
  "tools/list": () => ({
    tools: Object.entries(TOOLS).map(([name, [outputSchema]]) => ({
      name,
      inputSchema: { type: "object" },
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: existsSync(fileOf(name)) ? { ui: { resourceUri: `ui://${name}/view.html` } } : {},
    })),
  }),
  "tools/call": ({ name, arguments: given }) => given?.answer ?? TOOLS[name][1],
  "resources/list": () => ({ resources: [] }),
  "resources/read": ({ uri }) => ({
    contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: readFileSync(fileOf(new URL(uri).host), "utf8") }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = answers[method]
    ? { result: answers[method](params) }
    : { error: { code: -32601, message: "Unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
