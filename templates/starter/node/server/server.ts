// Finds walking trails and shows the best of them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, readOnly, readProjectFile, result } from "./apps.ts";

const VIEW_URI = "ui://starter/view.html";

// Strict, since a field of data/ that is not named here would never reach the model or the view.
const Trail = z.strictObject({
  id: z.string(),
  name: z.string(),
  km: z.number(),
  difficulty: z.string(),
  summary: z.string(),
});
export type Trail = z.infer<typeof Trail>;

const Choice = z.object({
  id: z.string().describe("An ID from search_trails."),
  reason: z.string().describe("One sentence on why this trail suits the user."),
});

const ShownTrail = Trail.extend({ reason: z.string() });
type ShownTrail = z.infer<typeof ShownTrail>;

const Shown = z.object({
  trails: z.array(ShownTrail),
  unknown: z.array(z.string()).describe("The IDs that were asked for and match no trail."),
});
export type Shown = z.infer<typeof Shown>;

const catalog = z.array(Trail).parse(JSON.parse(await readProjectFile("data/trails.json")));

function describe(trail: Trail): string {
  return `${trail.name} (ID ${trail.id}): ${trail.km} km, ${trail.difficulty}. ${trail.summary}`;
}

/** Shows what it can: one wrong ID from the model does not cost the user the rest. */
function render(choices: z.infer<typeof Choice>[]): CallToolResult {
  const trails: ShownTrail[] = [];
  const unknown: string[] = [];
  for (const { id, reason } of choices) {
    const trail = catalog.find((trail) => trail.id === id);
    if (trail) trails.push({ ...trail, reason: reason.trim() });
    else unknown.push(id);
  }
  const text = trails.map((trail) => describe(trail) + (trail.reason && `\nWhy: ${trail.reason}`));
  if (trails.length === 0) text.push("No trails to show.");
  if (unknown.length > 0) text.push(`Left out, since search_trails has no such ID: ${unknown.join(", ")}`);
  return result({ trails, unknown }, text);
}

export function createServer(): McpServer {
  const server = new McpServer({ name: "trails", version: "0.1.0" });
  addView(server, VIEW_URI);

  // The data tool has no view, so the model can search as often as it likes.
  server.registerTool(
    "search_trails",
    {
      title: "Search trails",
      description: "Finds walking trails. The user sees nothing: render_trails displays the best of them.",
      inputSchema: z.object({
        query: z
          .string()
          .default("")
          .describe("A word to look for, such as waterfall or easy. Omit it to list every trail."),
      }),
      outputSchema: z.object({ trails: z.array(Trail) }),
      annotations: readOnly("Search trails"),
    },
    ({ query }) => {
      const trails = catalog.filter((trail) => describe(trail).toLowerCase().includes(query.toLowerCase()));
      if (trails.length === 0) return result({ trails }, ["No trail matches. Omit the query to list every trail."]);
      return result({ trails }, trails.map(describe));
    },
  );

  // The render tool is called once, with what the model chose.
  registerAppTool(
    server,
    "render_trails",
    {
      title: "Show trails",
      description: "Displays trails to the user as a list to choose from. Their IDs come from search_trails.",
      inputSchema: z.object({ trails: z.array(Choice).describe("The trails to show, best first.") }),
      outputSchema: Shown,
      annotations: readOnly("Show trails"),
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    ({ trails }) => render(trails),
  );
  return server;
}
