// Finds walking trails and shows the best of them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, READ_ONLY, readProjectFile, result } from "./apps.ts";

const VIEW_URI = "ui://starter/view.html";

const Trail = z.object({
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

const catalog = z.array(Trail).parse(JSON.parse(await readProjectFile("data/trails.json")));

function describe(trail: Trail): string {
  return `${trail.name} (ID ${trail.id}): ${trail.km} km, ${trail.difficulty}. ${trail.summary}`;
}

function find(id: string): Trail {
  const trail = catalog.find((trail) => trail.id === id);
  if (!trail) throw new Error(`no trail has the ID "${id}": use one from search_trails`);
  return trail;
}

export function createServer(): McpServer {
  const server = new McpServer({ name: "trails", version: "0.1.0" });
  addView(server, VIEW_URI);

  // The data tool has no view, so the model can search as often as it likes.
  server.registerTool(
    "search_trails",
    {
      title: "Search trails",
      description: "Finds walking trails. The user sees nothing: pass the best IDs to render_trails.",
      inputSchema: z.object({
        query: z
          .string()
          .default("")
          .describe("A word to look for, such as waterfall or easy. Omit it to list every trail."),
      }),
      outputSchema: z.object({ trails: z.array(Trail) }),
      annotations: READ_ONLY,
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
      description: "Displays trails to the user as a list to choose from. Call search_trails first to get their IDs.",
      inputSchema: z.object({ trails: z.array(Choice).min(1).describe("The trails to show, best first.") }),
      outputSchema: z.object({ trails: z.array(Trail.extend({ reason: z.string() })) }),
      annotations: READ_ONLY,
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    (input) => {
      const trails = input.trails.map(({ id, reason }) => ({ ...find(id), reason }));
      const text = trails.map((trail) => `${describe(trail)}\nWhy: ${trail.reason}`);
      return result({ trails }, text);
    },
  );
  return server;
}
