// Searches job listings and shows the best of them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, readOnly, result } from "./apps.ts";
import { describe, exists, find, Job, locations, matching, similarTo } from "./jobs.ts";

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
      description: "Finds job listings by keyword and place. The user sees nothing: render_jobs displays the best.",
      inputSchema: z.object({
        query: z.string().default("").describe("Words that must all be in the listing, such as: part-time barista."),
        location: z.string().default("").describe("A city, or Remote."),
        offset: Offset,
      }),
      outputSchema: Page,
      annotations: readOnly("Search jobs"),
    },
    ({ query, location, offset }) => {
      const matches = matching(query, location);
      if (matches.length > 0) return page(matches, offset);
      return result({ total: 0, jobs: [] }, [
        `No job matches. Try fewer or other words, without abbreviations. The locations are: ${locations.join("; ")}`,
      ]);
    },
  );
  server.registerTool(
    "search_similar_jobs",
    {
      title: "Search similar jobs",
      description: "Finds jobs in the same field as a given one. The user sees nothing: render_jobs displays the best.",
      inputSchema: z.object({ id: z.string().describe("An ID from search_jobs."), offset: Offset }),
      outputSchema: Page,
      annotations: readOnly("Search similar jobs"),
    },
    ({ id, offset }) => page(similarTo(find(id)), offset),
  );
}

/** One of these is called once, with what the model chose. */
function addRenderTools(server: McpServer): void {
  registerAppTool(
    server,
    "render_jobs",
    {
      title: "Show jobs",
      description: "Displays the best few jobs to the user. Their IDs come from search_jobs or search_similar_jobs.",
      inputSchema: z.object({ jobs: z.array(Choice).describe("The jobs to show, best first.") }),
      outputSchema: z.object({
        jobs: z.array(ShownJob),
        unknown: z.array(z.string()).describe("The IDs that were asked for and match no job."),
      }),
      annotations: readOnly("Show jobs"),
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    (input) => {
      // One wrong ID from the model does not cost the user the rest.
      const jobs = input.jobs.filter(({ id }) => exists(id)).map(show);
      const unknown = input.jobs.map(({ id }) => id).filter((id) => !exists(id));
      const text = jobs.length > 0 ? jobs.map(describeShown) : ["No jobs to show."];
      if (unknown.length > 0) text.push(`Left out, since search_jobs has no such ID: ${unknown.join(", ")}`);
      return result({ jobs, unknown }, text);
    },
  );
  registerAppTool(
    server,
    "render_job",
    {
      title: "Show a job",
      description: "Displays one job to the user in full. Its ID comes from search_jobs or search_similar_jobs.",
      inputSchema: Choice,
      outputSchema: z.object({ job: ShownJob }),
      annotations: readOnly("Show a job"),
      _meta: { ui: { resourceUri: VIEW_URI } },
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
  const job = { ...find(id), reason: reason.trim() };
  return highlight && job.description.includes(highlight) ? { ...job, highlight } : job;
}

function describeShown(job: ShownJob): string {
  const text = describe(job) + (job.reason && `\nWhy: ${job.reason}`);
  return job.highlight ? `${text}\nHighlighted: ${job.highlight}` : text;
}
