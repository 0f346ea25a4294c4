import { type ReactNode, useState } from "react";
import { moveFocus } from "./grid.ts";
import { mount, useHost, useModelContext } from "./host.tsx";
import {
  book,
  hoursOf,
  LEGEND,
  NO_ACTIVITY,
  nameOf,
  roomContext,
  type ShownRoom,
  type Slot,
  stateOf,
  type Week,
} from "./rooms.ts";

function Intro() {
  return (
    <div className="intro muted">
      Pick an hour to book it.
      <div className="legend">
        {Object.entries(LEGEND).map(([state, label]) => (
          <span key={state}>
            <span className="slot" data-state={state} />
            {label}
          </span>
        ))}
      </div>
    </div>
  );
}

function Grid({ week, label, cell }: { week: Week; label: string; cell: (slot: Slot) => ReactNode }) {
  const hours = hoursOf(week);
  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is a table with this role.
    <table role="grid" aria-label={label} onKeyDown={moveFocus}>
      <thead>
        <tr>
          <td />
          {hours.map((hour) => (
            <th key={hour} scope="col">
              {hour}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {week.days.map((day) => (
          <tr key={day}>
            <th scope="row">{day.slice(0, 3)}</th>
            {hours.map((hour) => (
              <td key={hour}>{cell({ day, hour })}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function RoomSection({ week, room }: { week: Week; room: ShownRoom }) {
  const { app } = useHost();
  const [activity, setActivity] = useState(NO_ACTIVITY);
  const [tabStop, setTabStop] = useState({ day: week.days[0], hour: week.opens });
  useModelContext(`room ${room.id}`, roomContext(room, activity));

  const callTool = (name: string, args: Record<string, unknown>) => app.callServerTool({ name, arguments: args });

  function slotButton(slot: Slot) {
    const state = stateOf(room, slot, activity);
    return (
      <button
        type="button"
        className="slot"
        data-state={state}
        title={nameOf(slot)}
        aria-label={`${nameOf(slot)}, ${state}`}
        aria-disabled={state !== "free"}
        tabIndex={slot.day === tabStop.day && slot.hour === tabStop.hour ? 0 : -1}
        onFocus={() => setTabStop(slot)}
        onClick={() => state === "free" && book(room, slot, callTool, setActivity)}
      />
    );
  }

  return (
    <section className="room">
      <header>
        <h2>{room.name}</h2>
        <p className="muted">{`${room.seats} seats · ${room.equipment}`}</p>
      </header>
      <p className="reason">{room.reason}</p>
      <Grid week={week} label={room.name} cell={slotButton} />
      <p className={activity.failed ? "notice failed" : "notice"} role="status">
        {activity.notice}
      </p>
    </section>
  );
}

function Rooms(week: Week) {
  return (
    <div className="week">
      <Intro />
      {week.rooms.map((room) => (
        <RoomSection key={room.id} week={week} room={room} />
      ))}
    </div>
  );
}

mount("rooms", Rooms);
