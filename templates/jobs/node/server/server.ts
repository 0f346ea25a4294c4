// Searches job listings and shows the best of them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, READ_ONLY, result } from "./apps.ts";
import { describe, find, Job, matching, similarTo } from "./jobs.ts";

const VIEW_URI = "ui://jobs/view.html";
const PAGE_SIZE = 10;

const Offset = z.int().min(0).default(0).describe("How many matches to skip, to get the next page.");
const Page = z.object({ total: z.int().describe("The number of matches on all pages."), jobs: z.array(Job) });
export type Page = z.infer<typeof Page>;

// The model's choice of a job. The facts come from the listing, so the model cannot misquote them.
const Choice = z.object({
  id: z.string().describe("An ID from search_jobs or search_similar_jobs."),
  reason: z.string().describe("One sentence on why this job suits the user."),
  highlight: z
    .string()
    .optional()
    .describe("A passage of the description to highlight. Ignored unless copied exactly."),
});

const ShownJob = Job.extend({ reason: z.string(), highlight: z.string().optional() });
export type ShownJob = z.infer<typeof ShownJob>;

export function createServer(): McpServer {
  const server = new McpServer({ name: "jobs", version: "0.1.0" });
  addView(server, VIEW_URI);
  addSearchTools(server);
  addRenderTools(server);
  return server;
}

/** These have no view, so the model can call them as often as it likes. */
function addSearchTools(server: McpServer): void {
  server.registerTool(
    "search_jobs",
    {
      title: "Search jobs",
      description:
        "Finds job listings by keyword and place. The user sees nothing, " +
        "so search as often as you need, then pass the best IDs to render_jobs.",
      inputSchema: z.object({
        query: z.string().default("").describe("Words that must all be in the listing, such as: part-time barista."),
        location: z.string().default("").describe("A city, or Remote."),
        offset: Offset,
      }),
      outputSchema: Page,
      annotations: READ_ONLY,
    },
    ({ query, location, offset }) => page(matching(query, location), offset),
  );
  server.registerTool(
    "search_similar_jobs",
    {
      title: "Search similar jobs",
      description:
        "Finds jobs in the same field as a given one. The user sees nothing: pass the best IDs to render_jobs.",
      inputSchema: z.object({ id: z.string().describe("An ID from search_jobs."), offset: Offset }),
      outputSchema: Page,
      annotations: READ_ONLY,
    },
    ({ id, offset }) => page(similarTo(find(id)), offset),
  );
}

/** One of these is called once, with what the model chose. */
function addRenderTools(server: McpServer): void {
  const showsView = { annotations: READ_ONLY, _meta: { ui: { resourceUri: VIEW_URI } } };
  registerAppTool(
    server,
    "render_jobs",
    {
      title: "Show jobs",
      description:
        "Displays jobs to the user as cards. Call search_jobs or search_similar_jobs first to get their IDs, " +
        "then call this once with the best few.",
      inputSchema: z.object({ jobs: z.array(Choice).min(1).describe("The jobs to show, best first.") }),
      outputSchema: z.object({ jobs: z.array(ShownJob) }),
      ...showsView,
    },
    (input) => {
      const jobs = input.jobs.map(show);
      return result({ jobs }, jobs.map(describeShown));
    },
  );
  registerAppTool(
    server,
    "render_job",
    {
      title: "Show a job",
      description: "Displays one job to the user in full. Call search_jobs or search_similar_jobs first to get its ID.",
      inputSchema: Choice,
      outputSchema: z.object({ job: ShownJob }),
      ...showsView,
    },
    (choice) => {
      const job = show(choice);
      return result({ job }, [describeShown(job)]);
    },
  );
}

function page(matches: Job[], offset: number): CallToolResult {
  const total = matches.length;
  const jobs = matches.slice(offset, offset + PAGE_SIZE);
  return result({ total, jobs }, [`Matches: ${total}. On this page: ${jobs.length}.`, ...jobs.map(describe)]);
}

function show({ id, reason, highlight }: z.infer<typeof Choice>): ShownJob {
  const job = { ...find(id), reason };
  return highlight && job.description.includes(highlight) ? { ...job, highlight } : job;
}

function describeShown(job: ShownJob): string {
  const text = `${describe(job)}\nWhy: ${job.reason}`;
  return job.highlight ? `${text}\nHighlighted: ${job.highlight}` : text;
}
