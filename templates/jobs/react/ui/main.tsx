import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { showBeside } from "./dialog.ts";
import { ErrorMessage, mount, useHost, useModelContext } from "./host.tsx";
import {
  appliedContext,
  colorOf,
  type Job,
  linkFailure,
  nameOf,
  openJobContext,
  type Shown,
  splitDescription,
} from "./jobs.ts";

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
        <li>{job.pay}</li>
        <li>{job.schedule}</li>
      </ul>
      <p className="reason">{job.reason}</p>
    </>
  );
}

function Actions({ job, children }: { job: Job; children?: ReactNode }) {
  const { app, setContext } = useHost();
  const [failed, setFailed] = useState(false);

  async function apply() {
    // A sandboxed view cannot open a window itself, and the host may decline.
    const { isError = false } = await app.openLink({ url: job.url }).catch(() => ({ isError: true }));
    setFailed(isError);
    if (!isError) setContext(`applied ${job.id}`, appliedContext(job));
  }

  return (
    <div className="actions">
      <button type="button" className="apply" onClick={apply}>
        Apply
      </button>
      {children}
      {failed && <ErrorMessage error={linkFailure(job)} />}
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
        <button type="button" onClick={() => dialog.current?.close()}>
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
          <button type="button" onClick={() => setOpen(true)}>
            View details
          </button>
        </Actions>
      </article>
      {open && card && <DetailsDialog job={job} card={card} onClose={() => setOpen(false)} />}
    </>
  );
}

function Jobs(shown: Shown) {
  if ("job" in shown) return <Details job={shown.job} />;
  return (
    <div className="jobs">
      {shown.jobs.map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
    </div>
  );
}

mount("jobs", Jobs);
