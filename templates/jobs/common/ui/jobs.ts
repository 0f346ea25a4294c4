// What the render tools return, and how the view words it for the user and for the model.

export interface Job {
  id: string;
  title: string;
  company: string;
  category: string;
  location: string;
  schedule: string;
  pay: string;
  description: string;
  url: string;
  reason: string;
  /** A passage of the description. */
  highlight?: string;
}

/** The data of render_jobs, or of render_job. */
export type Shown = { jobs: Job[]; unknown: string[] } | { job: Job };

export function nameOf(job: Job): string {
  return `${job.title} at ${job.company}`;
}

export function factsOf(job: Job): string[] {
  return [job.pay, job.schedule];
}

export function openJobContext(job: Job): string {
  return `The user has the details of ${nameOf(job)} (ID ${job.id}) open. Its description: ${job.description}`;
}

export function appliedContext(job: Job): string {
  return `The user went to the application page of ${nameOf(job)} (ID ${job.id}).`;
}

export function linkFailure(job: Job): string {
  return `The link did not open. You can apply at ${job.url}`;
}

/** Splits the description into what comes before the highlight, the highlight, and the rest. */
export function splitDescription({ description, highlight }: Job): [string, string, string] {
  const start = highlight ? description.indexOf(highlight) : -1;
  if (!highlight || start < 0) return [description, "", ""];
  return [description.slice(0, start), highlight, description.slice(start + highlight.length)];
}

/** Gives each company a color of its own, in place of a logo that would have to be fetched. */
export function colorOf({ company }: Job): string {
  const hue = [...company].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 0);
  return `oklch(0.5 0.11 ${hue})`;
}
