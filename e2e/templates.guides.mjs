// Does what a generated project's README.md and AGENTS.md say to do.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mcpapp, mustRun, run } from "./support.mjs";

// Left set, this would make the project's test runner act as a child of ours, and never fail.
const env = { NODE_TEST_CONTEXT: undefined, MCPAPP: mcpapp };

const inShell = (dir, command) => mustRun("sh", ["-c", command.replace(/^mcpapp/, '"$MCPAPP"')], { cwd: dir, env });

function commandsIn(dir, page) {
  const blocks = readFileSync(join(dir, page), "utf8").matchAll(/^```sh\n(.*?)\n```/gms);
  return [...blocks].flatMap(([, block]) => block.split("\n"));
}

/** Runs the page's `mcpapp run` commands. Its others must be among the README's checks, which are run elsewhere. */
export async function followAgentsPage(dir) {
  const checks = commandsIn(dir, "README.md").map((command) => command.replace(/ --report .*/, ""));
  for (const command of commandsIn(dir, "AGENTS.md")) {
    if (command.startsWith("mcpapp run")) await inShell(dir, command);
    else assert.ok(checks.includes(command), `the README has no ${command}`);
  }
  assert.ok(readdirSync(join(dir, "shots")).some((name) => name.endsWith("click.png")));
}

// For each language, the [pattern, replacement] that declares a field on a type, and the one that words it.
const EDITS = {
  go: (type, text) => [
    [`type ${type} struct {\n`, '$&\tBadge string `json:"badge"`\n'],
    [new RegExp(`func \\((\\w+) ${text.replace(".", "\\) ")}\\(\\) string {\n\treturn `), '$&$1.Badge + " " + '],
  ],
  node: (type, text) => [
    [`const ${type} = z.strictObject({`, "$& badge: z.string(),"],
    [new RegExp(`function ${text}\\((\\w+).*?return `, "s"), '$&$1.badge + " " + '],
  ],
  python: (type, text) => [
    [`class ${type}(Record):\n`, "$&    badge: str\n"],
    [new RegExp(`class ${text.replace(".", "\\(.*?def ")}.*?return `, "s"), '$&self.badge + " " + '],
  ],
};

/** Adds a record and a field, in the places that the README names, and expects both on screen and in the text. */
export async function addFieldAndRecord(dir, server) {
  const steps = readFileSync(join(dir, "README.md"), "utf8").match(/^1\. .*^4\. .*?$/ms)[0];
  const [data, type, source, text, viewType, view, facts] = [...steps.matchAll(/`(.+?)`/g)].map(([, name]) => name);
  function edit(file, pattern, replacement) {
    const before = readFileSync(join(dir, file), "utf8");
    assert.notEqual(before.replace(pattern, replacement), before, `${file} has no ${pattern}`);
    writeFileSync(join(dir, file), before.replace(pattern, replacement));
  }

  const stored = JSON.parse(readFileSync(join(dir, data), "utf8"));
  const records = stored.rooms ?? stored;
  // Copies of them all, so that one matches whatever the project's tests search for.
  records.push(...records.map((record) => ({ ...record, id: `${record.id}-copy` })));
  for (const record of records) record.badge = record.id.endsWith("-copy") ? "Brand new" : "Well known";
  writeFileSync(join(dir, data), JSON.stringify(stored));
  edit("mcpapp.json", /"id": "[\w-]+/, "$&-copy");

  const refused = await run(["lint", "--no-browser"], { cwd: dir });
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /badge/);

  for (const change of EDITS[server](type, text)) edit(source, ...change);
  edit(view, `interface ${viewType} {`, "$& badge: string;");
  edit(view, new RegExp(`(function ${facts}\\((\\w+).*?return [\`[])`, "s"), (_, start, item) =>
    start.endsWith("[") ? `${start}${item}.badge, ` : `${start}\${${item}.badge} · `,
  );

  const played = await mustRun(mcpapp, ["run", "--steps", '[{"expectText": "Brand new"}]', "--format", "json"], {
    cwd: dir,
  });
  assert.match(JSON.parse(played.stdout).steps[0].model, /Brand new .*-copy/);
  await inShell(
    dir,
    commandsIn(dir, "AGENTS.md").find((command) => command.includes("test")),
  );
}
