// Shows when meeting rooms are free, and books them.

import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { addView, READ_ONLY, result } from "./apps.ts";
import * as calendar from "./calendar.ts";

const VIEW_URI = "ui://rooms/view.html";

const Choice = z.object({
  id: z.string().describe("An ID from search_rooms."),
  reason: z.string().describe("One sentence on why this room suits the user."),
});

export function createServer(): McpServer {
  const server = new McpServer({ name: "rooms", version: "0.1.0" });
  addView(server, VIEW_URI);
  addSearchTool(server);
  addRenderTool(server);
  addBookingTool(server);
  return server;
}

function addSearchTool(server: McpServer): void {
  server.registerTool(
    "search_rooms",
    {
      title: "Search rooms",
      description:
        "Finds meeting rooms and their free hours this week. The user sees nothing: pass the best IDs to render_rooms.",
      inputSchema: z.object({ seats: z.int().default(0).describe("The fewest seats that will do.") }),
      outputSchema: z.object({ rooms: z.array(calendar.Availability) }),
      annotations: READ_ONLY,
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
      description:
        "Displays each room's week to the user, who can click an hour to book it. " +
        "Call search_rooms first to get their IDs.",
      inputSchema: z.object({ rooms: z.array(Choice).min(1).describe("The rooms to show, best first.") }),
      outputSchema: calendar.Week.extend({ rooms: z.array(calendar.Availability.extend({ reason: z.string() })) }),
      annotations: READ_ONLY,
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    (input) => {
      const { week, clock } = calendar;
      const rooms = input.rooms.map(({ id, reason }) => ({ ...calendar.availabilityOf(calendar.find(id)), reason }));
      return result({ ...week, rooms }, [
        `Rooms are booked by the hour, from ${clock(week.opens)} to ${clock(week.closes)}.`,
        ...rooms.map((room) => `${calendar.describe(room)}\nWhy: ${room.reason}`),
      ]);
    },
  );
}

// Hosts hide an app-only tool from the model, so a booking takes the user's click.
// That is not access control: any client that reaches the server can call it.
function addBookingTool(server: McpServer): void {
  registerAppTool(
    server,
    "book_room",
    {
      title: "Book a room",
      description: "Books a room for one hour. Fails if that hour is taken.",
      inputSchema: z.object({
        room: z.string().describe("The room's ID."),
        day: z.string().describe("A day of the week, such as Monday."),
        hour: z.int().describe("The hour at which the booking starts, on a 24-hour clock."),
      }),
      outputSchema: calendar.Span.extend({ room: z.string() }),
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
      _meta: { ui: { visibility: ["app"] } },
    },
    (input) => {
      const room = calendar.find(input.room);
      const when = calendar.reserve(room, input.day, input.hour);
      return result({ room: room.id, ...when }, [`Booked ${room.name} for ${calendar.describeSpan(when)}.`]);
    },
  );
}
