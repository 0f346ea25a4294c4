import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { showBeside, singleClick } from "./dialog.ts";
import { ErrorMessage, mount, useHost, useModelContext } from "./host.tsx";
import {
  appliedContext,
  colorOf,
  factsOf,
  type Job,
  linkFailure,
  nameOf,
  openJobContext,
  type Shown,
  splitDescription,
} from "./jobs.ts";
import { noteOn, withoutRepeats } from "./picks.ts";

function Summary({ job }: { job: Job }) {
  return (
    <>
      <header>
        <span className="logo" aria-hidden style={{ background: colorOf(job) }}>
          {[...job.company][0]}
        </span>
        <div>
          <h2>{job.title}</h2>
          <p className="muted">{`${job.company} · ${job.location}`}</p>
        </div>
      </header>
      <ul className="facts">
        {factsOf(job).map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
      <p className="reason">{job.reason}</p>
    </>
  );
}

function Actions({ job, children }: { job: Job; children?: ReactNode }) {
  const { app, setContext } = useHost();
  const [state, setState] = useState<"ready" | "asking" | "failed">("ready");

  async function apply() {
    if (state === "asking") return;
    setState("asking");
    // A sandboxed view cannot open a window itself, and the host may decline.
    const { isError = false } = await app.openLink({ url: job.url }).catch(() => ({ isError: true }));
    setState(isError ? "failed" : "ready");
    if (!isError) setContext(`applied ${job.id}`, appliedContext(job));
  }

  return (
    <div className="actions">
      <button type="button" className="apply" aria-disabled={state === "asking"} onClick={singleClick(apply)}>
        Apply
      </button>
      {children}
      {state === "failed" && <ErrorMessage error={linkFailure(job)} />}
    </div>
  );
}

function Details({ job, children }: { job: Job; children?: ReactNode }) {
  const [before, highlight, after] = splitDescription(job);
  return (
    <article className="job">
      <Summary job={job} />
      <p className="description">
        {before}
        {highlight && <mark>{highlight}</mark>}
        {after}
      </p>
      <Actions job={job}>{children}</Actions>
    </article>
  );
}

function DetailsDialog({ job, card, onClose }: { job: Job; card: Element; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (dialog.current) showBeside(dialog.current, card);
  }, [card]);
  // While the dialog is open, the model knows which job "this one" is.
  useModelContext("open job", openJobContext(job));

  return (
    <dialog ref={dialog} aria-label={nameOf(job)} onClose={onClose}>
      <Details job={job}>
        <button type="button" onClick={singleClick(() => dialog.current?.close())}>
          Close
        </button>
      </Details>
    </dialog>
  );
}

function JobCard({ job }: { job: Job }) {
  const [card, setCard] = useState<Element | null>(null);
  const [open, setOpen] = useState(false);
  return (
    <>
      <article ref={setCard} className="job card" aria-label={nameOf(job)}>
        <Summary job={job} />
        {job.highlight && <blockquote className="muted">{job.highlight}</blockquote>}
        <Actions job={job}>
          <button type="button" className="open" aria-label="View details" onClick={singleClick(() => setOpen(true))}>
            <span>View details</span>
          </button>
        </Actions>
      </article>
      {open && card && <DetailsDialog job={job} card={card} onClose={() => setOpen(false)} />}
    </>
  );
}

function Jobs(shown: Shown) {
  if ("job" in shown) return <Details job={shown.job} />;
  const note = noteOn("job", shown.jobs, shown.unknown);
  return (
    <div className="jobs">
      {withoutRepeats(shown.jobs).map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
      {note && <p className="muted">{note}</p>}
    </div>
  );
}

mount("jobs", Jobs);
