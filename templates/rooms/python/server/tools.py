"""Shows when meeting rooms are free, and books them."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field

from .apps import PROJECT, READ_ONLY, apps_with_view, result
from .bookings import Availability, Calendar, Span, Week

VIEW_URI = "ui://rooms/view.html"


class Found(BaseModel):
    rooms: list[Availability]


class Pick(BaseModel):
    id: str = Field(description="An ID from search_rooms.")
    reason: str = Field(description="One sentence on why this room suits the user.")


class ShownRoom(Availability):
    reason: str

    def __str__(self) -> str:
        return f"{super().__str__()}\nWhy: {self.reason}"


class Shown(Week):
    rooms: list[ShownRoom]


class Booking(Span):
    room: str


calendar = Calendar.model_validate_json((PROJECT / "data/rooms.json").read_bytes())
apps = apps_with_view(VIEW_URI)


@apps.tool(
    resource_uri=VIEW_URI,
    title="Show rooms",
    description="Displays each room's week to the user, who can click an hour to book it. "
    "Call search_rooms first to get their IDs.",
    annotations=READ_ONLY,
)
def render_rooms(
    rooms: Annotated[list[Pick], Field(min_length=1, description="The rooms to show, best first.")],
) -> Annotated[CallToolResult, Shown]:
    shown = [
        ShownRoom(**calendar.availability_of(calendar.find(pick.id)).model_dump(), reason=pick.reason) for pick in rooms
    ]
    data = Shown(days=calendar.days, opens=calendar.opens, closes=calendar.closes, rooms=shown)
    return result(data, f"Rooms are booked by the hour, from {data.opens:02}:00 to {data.closes:02}:00.", *shown)


# The server takes the extension's tools as it is made, so those with a view go above this line.
mcp = MCPServer("rooms", version="0.1.0", extensions=[apps])


@mcp.tool(
    title="Search rooms",
    description="Finds meeting rooms and their free hours this week. "
    "The user sees nothing: pass the best IDs to render_rooms.",
    annotations=READ_ONLY,
)
def search_rooms(
    seats: Annotated[int, Field(description="The fewest seats that will do.")] = 0,
) -> Annotated[CallToolResult, Found]:
    rooms = [calendar.availability_of(room) for room in calendar.rooms if room.seats >= seats]
    if not rooms:
        return result(Found(rooms=[]), "No room has that many seats.")
    return result(Found(rooms=rooms), *rooms)


# Hosts hide an app-only tool from the model, so a booking takes the user's click.
# That is not access control: any client that reaches the server can call it.
@mcp.tool(
    title="Book a room",
    description="Books a room for one hour. Fails if that hour is taken.",
    annotations=ToolAnnotations(
        read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False
    ),
    meta={"ui": {"visibility": ["app"]}},
)
def book_room(
    room: Annotated[str, Field(description="The room's ID.")],
    day: Annotated[str, Field(description="A day of the week, such as Monday.")],
    hour: Annotated[int, Field(description="The hour at which the booking starts, on a 24-hour clock.")],
) -> Annotated[CallToolResult, Booking]:
    try:
        found = calendar.find(room)
        when = calendar.reserve(found, day, hour)
    except ToolError as refusal:
        # The user reads this in the view, and the SDK would put "Error executing tool" before it.
        return CallToolResult(content=[TextContent(type="text", text=str(refusal))], is_error=True)
    return result(Booking(**when.model_dump(), room=room), f"Booked {found.name} for {when}.")
