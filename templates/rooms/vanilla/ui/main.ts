import type { Host } from "./bridge.ts";
import { createCalendar } from "./calendar.ts";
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
import { h, mount } from "./view.ts";

function tab(name: string, text: string, checked: boolean, onchange: () => void): HTMLElement {
  return h("label", {}, h("input", { type: "radio", name, checked, onchange }), text);
}

function drawSlot(button: HTMLButtonElement, slot: Slot): void {
  const look = lookOf(slot);
  button.id = slot.id;
  button.className = `slot ${look}`;
  button.ariaLabel = `${nameOf(slot)}, ${look}`;
  button.ariaDisabled = String(look === "taken" || look === "pending");
  button.replaceChildren(clock(slot.hour), h("small", {}, look));
}

function planner(week: Week, host: Host, removed: AbortSignal): HTMLElement | undefined {
  const first = chosenIn(week, host.viewState());
  if (!first) return undefined;
  let { room, day } = first;
  let clicked: string | undefined;
  const calendar = createCalendar(week, host.callTool);

  // These are changed in place, so that the focus stays where it is and screen readers announce what is new.
  const about = h("div", {});
  const buttons = Array.from({ length: week.closes - week.opens }, () => h("button", {}));
  const hours = h("fieldset", { className: "hours" }, ...buttons);
  const status = h("p", { className: "muted", role: "status" });
  const cancel = h("button", { className: "action" }, "Cancel booking");
  const failures = h("p", { role: "alert" });
  const dismiss = h("button", { className: "action", onclick: calendar.dismissFailures }, "Dismiss");
  const failureBox = h("div", { className: "error" }, failures, dismiss);
  const warning = h("p", { className: "muted" }, "These hours may be out of date.");

  function draw(): void {
    const { slots, outdated } = calendar.snapshot();
    const shown = slots.filter((slot) => slot.room === room && slot.day === day);
    const current = shown.find(({ id }) => id === clicked);

    about.replaceChildren(h("p", { className: "muted" }, factsOf(room)), h("p", { className: "reason" }, room.reason));
    hours.ariaLabel = room.name;
    for (const [i, button] of buttons.entries()) {
      const slot = shown[i] as Slot;
      drawSlot(button, slot);
      button.onclick = () => click(slot);
    }
    status.textContent = statusOf(current);
    cancel.hidden = !current || lookOf(current) !== "yours";
    cancel.onclick = () => current && cancelBooking(current);
    failures.textContent = slots.flatMap((slot) => failureOf(slot) ?? []).join("\n");
    failureBox.hidden = !failures.textContent;
    warning.hidden = !outdated || !failureBox.hidden;
    host.setContext("bookings", bookingsContext(slots));
  }

  function click(slot: Slot): void {
    if (slot.state === "taken") return;
    clicked = slot.id;
    if (lookOf(slot) === "free") calendar.book(slot);
    else draw();
  }

  function cancelBooking(slot: Slot): void {
    document.getElementById(slot.id)?.focus(); // since the Cancel button is about to go
    calendar.cancel(slot);
  }

  function choose(newRoom = room, newDay = day): void {
    [room, day] = [newRoom, newDay];
    host.setViewState({ room: room.id, day } satisfies Choice);
    host.setContext("choice", choiceContext(room, day));
    draw();
  }

  const unsubscribe = calendar.subscribe(draw);
  removed.onabort = () => {
    unsubscribe();
    host.setContext("choice");
  };
  if (host.viewState().room) host.setContext("choice", choiceContext(room, day));
  calendar.refresh();
  draw();

  const roomTabs = withoutRepeats(week.rooms).map((it) => tab("room", it.name, it === room, () => choose(it)));
  const dayTabs = week.days.map((it) => tab("day", it.slice(0, 3), it === day, () => choose(room, it)));
  return h(
    "div",
    { className: "planner" },
    h("div", { className: "tabs rooms", role: "radiogroup", ariaLabel: "Room" }, ...roomTabs),
    about,
    h("div", { className: "tabs days", role: "radiogroup", ariaLabel: "Day" }, ...dayTabs),
    hours,
    h("div", { className: "status" }, status, cancel),
    failureBox,
    warning,
  );
}

mount<Week>("rooms", (week, host, removed) => {
  const note = noteOf(week);
  return h("div", {}, planner(week, host, removed), note && h("p", { className: "muted" }, note));
});
