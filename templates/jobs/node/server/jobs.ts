// The listings. This is the place for a real database.

import * as z from "zod";
import { readProjectFile } from "./apps.ts";
import { hasWords } from "./words.ts";

const STATES: Record<string, string> = {
  CO: "Colorado",
  IL: "Illinois",
  MN: "Minnesota",
  NC: "North Carolina",
  OR: "Oregon",
  TX: "Texas",
};

// Strict, since a field of data/ that is not named here would never reach the model or the view.
export const Job = z.strictObject({
  id: z.string(),
  title: z.string(),
  company: z.string(),
  category: z.string(),
  location: z.string(),
  schedule: z.string(),
  pay: z.string(),
  description: z.string(),
  url: z.string(),
});
export type Job = z.infer<typeof Job>;

const board = z.array(Job).parse(JSON.parse(await readProjectFile("data/jobs.json")));

export const locations = [...new Set(board.map((job) => job.location))].sort();

/** Has every field, for models and hosts that get only text. */
export function describe(job: Job): string {
  return [
    `${job.title} at ${job.company} (ID ${job.id})`,
    `${job.location} · ${job.schedule} · ${job.pay} · ${job.category}`,
    job.description,
    `Apply: ${job.url}`,
  ].join("\n");
}

export function exists(id: string): boolean {
  return board.some((job) => job.id === id);
}

export function find(id: string): Job {
  const job = board.find((job) => job.id === id);
  if (!job) throw new Error(`no job has the ID "${id}": use one from search_jobs`);
  return job;
}

/** Returns the jobs that have every word of query, first those that have them in the title. */
export function matching(query: string, location: string): Job[] {
  const matches = board.filter(
    (job) => hasWords(`${describe(job)} ${placeOf(job)}`, query) && hasWords(placeOf(job), location),
  );
  return preferring(matches, (job) => hasWords(job.title, query));
}

/** Returns the other jobs in a job's category, first those in the same place. */
export function similarTo(other: Job): Job[] {
  const matches = board.filter((job) => job.category === other.category && job.id !== other.id);
  return preferring(matches, (job) => job.location === other.location);
}

function preferring(jobs: Job[], prefer: (job: Job) => boolean): Job[] {
  return jobs.toSorted((a, b) => Number(prefer(b)) - Number(prefer(a)));
}

/** The location with its state spelled out too, since people write either. */
function placeOf({ location }: Job): string {
  return `${location} ${STATES[location.split(", ")[1] ?? ""] ?? ""}`;
}
