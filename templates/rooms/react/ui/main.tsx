import { useEffect, useState, useSyncExternalStore } from "react";
import { createCalendar } from "./calendar.ts";
import { mount, useHost, useModelContext, useViewState } from "./host.tsx";
import { withoutRepeats } from "./picks.ts";
import {
  bookingsContext,
  type Choice,
  choiceContext,
  chosenIn,
  clock,
  factsOf,
  failureOf,
  lookOf,
  nameOf,
  noteOf,
  type Slot,
  statusOf,
  type Week,
} from "./rooms.ts";

function Tab({ text, ...input }: { name: string; text: string; checked: boolean; onChange: () => void }) {
  return (
    <label>
      <input type="radio" {...input} />
      {text}
    </label>
  );
}

function SlotButton({ slot, onClick }: { slot: Slot; onClick: () => void }) {
  const look = lookOf(slot);
  return (
    <button
      type="button"
      id={slot.id}
      className={`slot ${look}`}
      aria-label={`${nameOf(slot)}, ${look}`}
      aria-disabled={look === "taken" || look === "pending"}
      onClick={onClick}
    >
      {clock(slot.hour)}
      <small>{look}</small>
    </button>
  );
}

function useCalendar(week: Week) {
  const { app, setContext } = useHost();
  const [calendar] = useState(() =>
    createCalendar(week, (name, args) => app.callServerTool({ name, arguments: args })),
  );
  const { slots, outdated } = useSyncExternalStore(calendar.subscribe, calendar.snapshot);
  useEffect(() => {
    calendar.refresh();
  }, [calendar]);
  // Not useModelContext: a booking is still true when the view is gone.
  useEffect(() => setContext("bookings", bookingsContext(slots)), [setContext, slots]);
  return { calendar, slots, outdated };
}

function Planner({ week }: { week: Week }) {
  const { calendar, slots, outdated } = useCalendar(week);
  const [choice, choose] = useViewState<Choice>({});
  const [clicked, setClicked] = useState<string>();
  const chosen = chosenIn(week, choice);
  useModelContext("choice", chosen && choice.room ? choiceContext(chosen.room, chosen.day) : undefined);
  if (!chosen) return null;

  const { room, day } = chosen;
  const shown = slots.filter((slot) => slot.room === room && slot.day === day);
  const current = shown.find(({ id }) => id === clicked);
  const failures = slots.flatMap((slot) => failureOf(slot) ?? []).join("\n");

  function click(slot: Slot): void {
    if (slot.state === "taken") return;
    setClicked(slot.id);
    if (lookOf(slot) === "free") calendar.book(slot);
  }

  function cancelBooking(slot: Slot): void {
    document.getElementById(slot.id)?.focus(); // since the Cancel button is about to go
    calendar.cancel(slot);
  }

  return (
    <div className="planner">
      <div className="tabs rooms" role="radiogroup" aria-label="Room">
        {withoutRepeats(week.rooms).map(({ id, name }) => (
          <Tab key={id} name="room" text={name} checked={id === room.id} onChange={() => choose({ room: id, day })} />
        ))}
      </div>
      <div>
        <p className="muted">{factsOf(room)}</p>
        <p className="reason">{room.reason}</p>
      </div>
      <div className="tabs days" role="radiogroup" aria-label="Day">
        {week.days.map((it) => (
          <Tab
            key={it}
            name="day"
            text={it.slice(0, 3)}
            checked={it === day}
            onChange={() => choose({ room: room.id, day: it })}
          />
        ))}
      </div>
      <fieldset className="hours" aria-label={room.name}>
        {shown.map((slot) => (
          <SlotButton key={slot.hour} slot={slot} onClick={() => click(slot)} />
        ))}
      </fieldset>
      <div className="status">
        <p className="muted" role="status">
          {statusOf(current)}
        </p>
        {current && lookOf(current) === "yours" && (
          <button type="button" className="action" onClick={() => cancelBooking(current)}>
            Cancel booking
          </button>
        )}
      </div>
      {failures && (
        <div className="error">
          <p role="alert">{failures}</p>
          <button type="button" className="action" onClick={calendar.dismissFailures}>
            Dismiss
          </button>
        </div>
      )}
      {outdated && !failures && <p className="muted">These hours may be out of date.</p>}
    </div>
  );
}

function Rooms(week: Week) {
  const note = noteOf(week);
  return (
    <>
      <Planner week={week} />
      {note && <p className="muted">{note}</p>}
    </>
  );
}

mount("rooms", Rooms);
