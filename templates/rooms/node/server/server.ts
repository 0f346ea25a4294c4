// Shows when meeting rooms are free, and books them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, readOnly, result } from "./apps.ts";
import * as calendar from "./calendar.ts";

const VIEW_URI = "ui://rooms/view.html";

const Choice = z.object({
  id: z.string().describe("An ID from search_rooms."),
  reason: z.string().describe("One sentence on why this room suits the user."),
});

const Shown = calendar.Week.extend({
  rooms: z.array(calendar.Availability.extend({ reason: z.string() })),
  unknown: z.array(z.string()).describe("The IDs that were asked for and match no room."),
});
export type Shown = z.infer<typeof Shown>;

export function createServer(): McpServer {
  const server = new McpServer({ name: "rooms", version: "0.1.0" });
  addView(server, VIEW_URI);
  addSearchTool(server);
  addRenderTool(server);
  addBookingTools(server);
  return server;
}

function addSearchTool(server: McpServer): void {
  server.registerTool(
    "search_rooms",
    {
      title: "Search rooms",
      description:
        "Finds meeting rooms, with their free hours and the user's bookings this week. " +
        "The user sees nothing: render_rooms displays the best of them.",
      inputSchema: z.object({ seats: z.int().default(0).describe("The fewest seats that will do.") }),
      outputSchema: z.object({ rooms: z.array(calendar.Availability) }),
      annotations: readOnly("Search rooms"),
    },
    ({ seats }) => {
      const rooms = calendar.rooms.filter((room) => room.seats >= seats).map(calendar.availabilityOf);
      return result({ rooms }, rooms.length > 0 ? rooms.map(calendar.describe) : ["No room has that many seats."]);
    },
  );
}

function addRenderTool(server: McpServer): void {
  registerAppTool(
    server,
    "render_rooms",
    {
      title: "Show rooms",
      description: "Displays rooms to the user, who can book an hour or cancel one. Their IDs come from search_rooms.",
      inputSchema: z.object({ rooms: z.array(Choice).describe("The rooms to show, best first.") }),
      outputSchema: Shown,
      annotations: readOnly("Show rooms"),
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    (input) => {
      const { week, clock } = calendar;
      // One wrong ID from the model does not cost the user the rest.
      const rooms: Shown["rooms"] = [];
      const unknown: string[] = [];
      for (const { id, reason } of input.rooms) {
        const room = calendar.find(id);
        if (room) rooms.push({ ...calendar.availabilityOf(room), reason: reason.trim() });
        else unknown.push(id);
      }
      const text = [
        `Rooms are booked by the hour, from ${clock(week.opens)} to ${clock(week.closes)}.`,
        ...rooms.map((room) => calendar.describe(room) + (room.reason && `\nWhy: ${room.reason}`)),
      ];
      if (rooms.length === 0) text.push("No rooms to show.");
      if (unknown.length > 0) text.push(`Left out, since search_rooms has no such ID: ${unknown.join(", ")}`);
      return result({ ...week, rooms, unknown }, text);
    },
  );
}

// Hosts hide an app-only tool from the model, so a booking takes the user's click.
// That is not access control: any client that reaches the server can call it.
function addBookingTools(server: McpServer): void {
  const shared = {
    inputSchema: calendar.Slot,
    outputSchema: calendar.Span.extend({ room: z.string() }),
    _meta: { ui: { visibility: ["app" as const] } },
  };
  const writes = { readOnlyHint: false, idempotentHint: true, openWorldHint: false };
  registerAppTool(
    server,
    "book_room",
    {
      title: "Book a room",
      description: "Books a room for one hour. Fails if someone else has that hour.",
      annotations: { title: "Book a room", destructiveHint: false, ...writes },
      ...shared,
    },
    (slot) => {
      const { name, when } = calendar.setBooked(slot, true);
      return result({ room: slot.room, ...when }, [`Booked ${name} for ${calendar.describeSpan(when)}.`]);
    },
  );
  registerAppTool(
    server,
    "cancel_booking",
    {
      title: "Cancel a booking",
      description: "Cancels the user's booking of a room for one hour.",
      annotations: { title: "Cancel a booking", destructiveHint: true, ...writes },
      ...shared,
    },
    (slot) => {
      const { name, when } = calendar.setBooked(slot, false);
      return result({ room: slot.room, ...when }, [`${name} is free on ${calendar.describeSpan(when)}.`]);
    },
  );
}
