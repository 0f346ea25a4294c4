import type { Host } from "./bridge.ts";
import { moveFocus } from "./grid.ts";
import {
  type Activity,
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
import { h, mount } from "./view.ts";

function intro(): HTMLElement {
  const keys = Object.entries(LEGEND).map(([state, label]) => {
    const swatch = h("span", { className: "slot" });
    swatch.dataset.state = state;
    return h("span", {}, swatch, label);
  });
  return h("div", { className: "intro muted" }, "Pick an hour to book it.", h("div", { className: "legend" }, ...keys));
}

function grid(week: Week, label: string, cell: (slot: Slot) => HTMLElement): HTMLElement {
  const hours = hoursOf(week);
  const heading = h("tr", {}, h("td", {}), ...hours.map((hour) => h("th", { scope: "col" }, String(hour))));
  const rows = week.days.map((day) =>
    h("tr", {}, h("th", { scope: "row" }, day.slice(0, 3)), ...hours.map((hour) => h("td", {}, cell({ day, hour })))),
  );
  return h(
    "table",
    { role: "grid", ariaLabel: label, onkeydown: moveFocus },
    h("thead", {}, heading),
    h("tbody", {}, ...rows),
  );
}

function roomSection(week: Week, room: ShownRoom, host: Host): HTMLElement {
  const buttons = new Map<HTMLButtonElement, Slot>();
  const notice = h("p", { className: "notice", role: "status" });
  let activity = NO_ACTIVITY;

  // The buttons are changed in place, so that the focused one keeps the focus.
  function draw(): void {
    for (const [button, slot] of buttons) {
      const state = stateOf(room, slot, activity);
      button.dataset.state = state;
      button.ariaLabel = `${nameOf(slot)}, ${state}`;
      button.ariaDisabled = String(state !== "free");
    }
    notice.textContent = activity.notice;
    notice.classList.toggle("failed", activity.failed);
  }

  function update(change: (activity: Activity) => Activity): void {
    activity = change(activity);
    draw();
    host.setContext(`room ${room.id}`, roomContext(room, activity));
  }

  function slotButton(slot: Slot): HTMLElement {
    const button = h("button", { className: "slot", title: nameOf(slot), tabIndex: buttons.size === 0 ? 0 : -1 });
    button.onclick = () => {
      if (stateOf(room, slot, activity) === "free") book(room, slot, host.callTool, update);
    };
    button.onfocus = () => {
      for (const other of buttons.keys()) other.tabIndex = other === button ? 0 : -1;
    };
    buttons.set(button, slot);
    return button;
  }

  const section = h(
    "section",
    { className: "room" },
    h("header", {}, h("h2", {}, room.name), h("p", { className: "muted" }, `${room.seats} seats · ${room.equipment}`)),
    h("p", { className: "reason" }, room.reason),
    grid(week, room.name, slotButton),
    notice,
  );
  draw();
  return section;
}

mount<Week>("rooms", (week, host) =>
  h("div", { className: "week" }, intro(), ...week.rooms.map((room) => roomSection(week, room, host))),
);
