// Lint and the official TypeScript client meet the same servers, and must agree on which are valid.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { repo, run, tempDir } from "./support.mjs";
import { answersUnder, NEWEST, OLDER, reply, TOOL, URI } from "./wire/server.mjs";

// These rules would take over some of the findings of invalid-protocol.
const project = (server) => ({
  "mcpapp.json": JSON.stringify({
    version: 1,
    server,
    scenarios: [{ tool: TOOL }],
    lint: { rules: { "missing-resource": "off", "mime-type": "off" } },
  }),
});

/** Resolves to why lint calls a server invalid, or to "". */
async function lintsComplaint(t, server) {
  const cwd = tempDir(t, project(server));
  const { status, stdout, stderr } = await run(["lint", "--no-browser", "--format", "json"], { cwd });
  if (status === 2) return stderr;
  const isAboutTheWire = ({ rule, severity }) =>
    severity === "error" && /^(invalid-protocol|result-schema)$/.test(rule);
  return JSON.parse(stdout).findings.find(isAboutTheWire)?.message ?? "";
}

/** Resolves to why the official client cannot do what a host does, or to "". */
async function clientsComplaint(transport, revision = OLDER) {
  const options = { versionNegotiation: { mode: revision === NEWEST ? { pin: NEWEST } : "legacy" } };
  const client = new Client({ name: "peer", version: "1.0.0" }, options);
  // Of a message that it cannot read it tells only this handler, and then waits on.
  const unreadable = new Promise((_, reject) => {
    client.onerror = reject;
  });
  async function use() {
    await client.connect(transport);
    const { tools } = await client.listTools();
    assert.ok(
      tools.some(({ name }) => name === TOOL),
      "the tool is not listed",
    );
    await client.listResources();
    await client.readResource({ uri: URI });
    await client.callTool({ name: TOOL, arguments: {} });
  }
  try {
    await Promise.race([use(), unreadable]);
    return "";
  } catch (error) {
    return error.message;
  } finally {
    await client.close();
  }
}

/** Serves each of `servers` ({ name, revision, answers, rewrite, events }) to both, and demands that they agree. */
async function assertAgreement(t, servers) {
  for (const level of ["debug", "warn"]) t.mock.method(console, level, () => {});
  const http = createServer(async (request, response) => {
    const server = servers[request.url.slice(1)];
    if (request.method !== "POST") return response.writeHead(405).end();
    const text = reply(server, await json(request));
    if (!text) return response.writeHead(202).end();
    response.writeHead(200, { "Content-Type": server.events ? "text/event-stream" : "application/json" });
    response.end(server.events ? `event: message\ndata: ${text}\n\n` : text);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  t.after(() => http.close().closeAllConnections());

  const disagreements = [];
  const verdicts = new Set();
  const queue = servers.entries();
  async function work() {
    for (const [i, { name, revision }] of queue) {
      const url = `http://127.0.0.1:${http.address().port}/${i}`;
      const [lint, client] = await Promise.all([
        lintsComplaint(t, { url }),
        clientsComplaint(new StreamableHTTPClientTransport(new URL(url)), revision),
      ]);
      verdicts.add(client === "");
      if (!lint !== !client) disagreements.push(`${name}: only ${lint ? "lint" : "the client"} says ${lint || client}`);
    }
  }
  await Promise.all([work(), work(), work()]);
  assert.deepEqual(disagreements, []);
  assert.equal(verdicts.size, 2, "the servers must include valid ones and invalid ones");
}

function* pathsIn(value, path = []) {
  if (path.length) yield path;
  if (value === null || typeof value !== "object") return;
  for (const [key, member] of Object.entries(value)) yield* pathsIn(member, [...path, key]);
}

/** Returns a server whose answers have `value` at `path`, or nothing there if that is undefined. */
function serverWith(revision, path, value) {
  const answers = answersUnder(revision);
  path.slice(0, -1).reduce((parent, key) => parent[key], answers)[path.at(-1)] = value;
  return { name: `${path.join(".")} = ${JSON.stringify(value)}`, revision, answers };
}

for (const revision of [OLDER, NEWEST]) {
  test(`each key left out, null or of another type, under ${revision}`, (t) => {
    const servers = [{ name: "no change", revision, answers: answersUnder(revision) }];
    for (const path of pathsIn(answersUnder(revision))) {
      // What is inside these has one shape under both revisions.
      if (revision === NEWEST && path.length > 4 && !path[3].endsWith("Schema")) continue;
      const old = path.reduce((parent, key) => parent[key], answersUnder(revision));
      const values = path.length === 1 ? [null] : [undefined, null, typeof old === "string" ? 7 : "seven"];
      servers.push(...values.map((value) => serverWith(revision, path, value)));
    }
    return assertAgreement(t, servers);
  });
}

test("values of the right type", (t) => {
  const block = (...path) => ["tools/call", "content", ...path];
  const input = ["tools/list", "tools", 0, "inputSchema"];
  const header = (name, type = "string") => ({ type, "x-mcp-header": name });
  const properties = [
    { a: header("A"), b: { properties: { c: header("C", "integer") } } },
    { a: header("A"), b: header("a") },
    { a: header("A B") },
    { a: header("A", "number") },
    { a: { items: header("A") } },
    { "x-mcp-header": { type: "string" } },
  ];
  const base64 = ["", "AA", "A", "AA\nAA", "AA=", "A-_A", "data:image/png;base64,AAAA"];
  const dates = ["2026-03-01", "2026-03-01T09:30:00", "2026-03-01T09:30:00.5+01:00"];
  return assertAgreement(t, [
    ...["2024-11-05", "2026-01-26"].map((value) => serverWith(OLDER, ["initialize", "protocolVersion"], value)),
    ...base64.map((value) => serverWith(OLDER, block(1, "data"), value)),
    ...dates.map((value) => serverWith(OLDER, block(0, "annotations", "lastModified"), value)),
    ...[1, 1.5].map((value) => serverWith(OLDER, block(0, "annotations", "priority"), value)),
    ...["", null].map((value) => serverWith(OLDER, ["tools/list", "nextCursor"], value)),
    ...[-1, 0.5].map((value) => serverWith(NEWEST, ["tools/list", "ttlMs"], value)),
    ...["partial", "input_required"].map((value) => serverWith(NEWEST, ["tools/call", "resultType"], value)),
    ...[OLDER, NEWEST].flatMap((revision) => [
      serverWith(revision, block(0, "type"), "json"),
      serverWith(revision, [...input, "properties"], []),
      ...properties.map((value) => serverWith(revision, [...input, "properties"], value)),
    ]),
  ]);
});

const REWRITES = [
  ['"boats":3', '"boats":NaN'],
  ['"jsonrpc":"2.0",', ""],
  ['"jsonrpc":"2.0",', '"jsonrpc":"2.0","error":null,'],
  ['"jsonrpc":"2.0",', '"jsonrpc":"2.0","took":5,'],
  ['"id":(\\d+)', '"id":"$1"'],
];

test("the JSON-RPC around a result", (t) =>
  assertAgreement(
    t,
    [false, true].flatMap((events) =>
      REWRITES.map((rewrite) => ({ name: `${rewrite}, ${events}`, answers: answersUnder(OLDER), rewrite, events })),
    ),
  ));

test("over stdio", async (t) => {
  for (const [valid, server] of [
    [true, { padding: 9 << 20 }],
    [false, { padding: 11 << 20 }],
    [false, { rewrite: REWRITES[2] }],
  ]) {
    const command = [process.execPath, join(repo, "e2e/wire/stdio.mjs"), JSON.stringify(server)];
    const transport = new StdioClientTransport({ command: command[0], args: command.slice(1), stderr: "ignore" });
    const complaints = [await lintsComplaint(t, { command }), await clientsComplaint(transport)];
    assert.deepEqual(
      complaints.map((text) => !text),
      [valid, valid],
      `${command[2]}: ${complaints}`,
    );
  }
});

test("results under an outputSchema", (t) => {
  const format = (name, ...values) => [{ format: name }, ...values];
  const pattern = (source, ...values) => [{ pattern: source }, ...values];
  const draft = (name) => ({ $schema: `http://json-schema.org/${name}/schema#` });
  // Each row is the schema of one property, and then its values. "top" goes beside the properties.
  const rows = [
    format(
      "date-time",
      "2026-03-01T09:30:00Z",
      "2026-03-01 09:30:00.1+0100",
      "2026-03-01T09:30:00",
      "2026-02-30T09:30:00Z",
    ),
    format("date", "2028-02-29", "2026-02-29", "2026-3-1"),
    format("time", "09:30:00z", "09:30:00", "24:00:00Z"),
    format("duration", "P1DT2H", "P2W", "PT1.5S", "P"),
    format("uri", "https://a.test/b?c=%20#d", "mailto:a@b.test", "", "/a", "https://a.test/é", "https://a.test/a b"),
    format("uri-reference", "../a", "", "a b"),
    format("email", "a+b@c.test", "a@localhost", "é@c.test"),
    format("hostname", "a.test.", "a_b.test"),
    format("uuid", "123E4567-e89b-12d3-a456-426614174000", "123"),
    format("ipv4", "10.0.0.1", "10.0.0.01"),
    format("ipv6", "::1", "10.0.0.1"),
    format("byte", "AAA=", "AAA"),
    [{ type: "number", format: "int32" }, 5, 2 ** 31],
    format("iri", "not one"),
    format("path", ""),
    pattern("^\\d+\\s€$", "12\u00a0€", "١٢ €", "12 €\n"),
    pattern("^(?!\\.)\\p{L}.$", "é😀", ".a"),
    pattern("^(?<a>\\w)\\k<a>[\\w\\-.]$", "aa-", "éé-"),
    ...["a\\-b", "a\\_b", "[\\w-.]", "(?P<n>a)", "(?i)a", "a\\Z", "[a\\/-]"].map((source) =>
      pattern(source, "a-b a_b"),
    ),
    [{ multipleOf: 0.01 }, 0.07, 0.25],
    [{ type: "string", nullable: true }, null, 1],
    [{ nullable: true, enum: ["a"], type: "string" }, null],
    [{ nullable: true }, null],
    [{ type: "integer", exclusiveMinimum: 0 }, 1, 0, 1.5],
    [{ minimum: 0, exclusiveMinimum: true }, 1],
    [{ maxLength: 1 }, "😀", "ab"],
    [{ type: "str" }, "a"],
    [{ enum: [] }, "a"],
    [{ enum: ["a", "a"], description: null, examples: "a" }, "a", "b"],
    [{ id: "a" }, "a"],
    [{ required: true }, {}],
    [{ $ref: "#/$defs/absent" }, 1],
    [{ $ref: "https://a.test/schema" }, 1],
    [{ $ref: "#a", top: { $defs: { a: { $anchor: "a", type: "string" }, b: { $ref: "#/nowhere" } } } }, "a", 1],
    [{ items: [{ type: "string" }] }, ["a"]],
    [{ items: [{ type: "string" }], top: draft("draft-07") }, ["a"], [1]],
    [{ prefixItems: [{ type: "string" }], top: draft("draft-07") }, [1]],
    [{ $ref: "#/definitions/a", minimum: 2, top: { ...draft("draft-07"), definitions: { a: {} } } }, 1, 2],
    [{ top: draft("draft-04") }, 1],
    [{ properties: { a: {} }, unevaluatedProperties: false }, { a: 1 }, { b: 1 }],
  ];
  const servers = rows.flatMap(([{ top, ...schema }, ...values]) =>
    values.map((value) => {
      const answers = answersUnder(OLDER);
      answers["tools/list"].tools[0].outputSchema = { type: "object", properties: { value: schema }, ...top };
      answers["tools/call"].structuredContent = { value };
      return { name: JSON.stringify([schema, top, value]), answers };
    }),
  );
  return assertAgreement(t, servers);
});
