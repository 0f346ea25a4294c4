"""Shows when meeting rooms are free, and books them."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import BaseModel, Field

from .apps import PROJECT, apps_with_view, read_only, result
from .bookings import Availability, Calendar, Span, Week

VIEW_URI = "ui://rooms/view.html"

RoomId = Annotated[str, Field(description="The room's ID.")]
Day = Annotated[str, Field(description="A day of the week, such as Monday.")]
Hour = Annotated[int, Field(description="The hour at which the booking starts, on a 24-hour clock.")]


class Found(BaseModel):
    rooms: list[Availability]


class Pick(BaseModel):
    id: str = Field(description="An ID from search_rooms.")
    reason: str = Field(description="One sentence on why this room suits the user.")


class ShownRoom(Availability):
    reason: str

    def __str__(self) -> str:
        return f"{super().__str__()}\nWhy: {self.reason}" if self.reason else super().__str__()


class Shown(Week):
    rooms: list[ShownRoom]
    unknown: list[str] = Field(description="The IDs that were asked for and match no room.")


class Booking(Span):
    room: str


calendar = Calendar.model_validate_json((PROJECT / "data/rooms.json").read_bytes())
apps = apps_with_view(VIEW_URI)


@apps.tool(
    resource_uri=VIEW_URI,
    title="Show rooms",
    description="Displays rooms to the user, who can book an hour or cancel one. Their IDs come from search_rooms.",
    annotations=read_only("Show rooms"),
)
def render_rooms(
    rooms: Annotated[list[Pick], Field(description="The rooms to show, best first.")],
) -> Annotated[CallToolResult, Shown]:
    # One wrong ID from the model does not cost the user the rest.
    data = Shown(days=calendar.days, opens=calendar.opens, closes=calendar.closes, rooms=[], unknown=[])
    for pick in rooms:
        if room := calendar.find(pick.id):
            data.rooms.append(ShownRoom(**calendar.availability_of(room).model_dump(), reason=pick.reason.strip()))
        else:
            data.unknown.append(pick.id)
    text = [str(room) for room in data.rooms] or ["No rooms to show."]
    if data.unknown:
        text.append(f"Left out, since search_rooms has no such ID: {', '.join(data.unknown)}")
    return result(data, f"Rooms are booked by the hour, from {data.opens:02}:00 to {data.closes:02}:00.", *text)


# The server takes the extension's tools as it is made, so those with a view go above this line.
mcp = MCPServer("rooms", version="0.1.0", extensions=[apps])


@mcp.tool(
    title="Search rooms",
    description="Finds meeting rooms, with their free hours and the user's bookings this week. "
    "The user sees nothing: render_rooms displays the best of them.",
    annotations=read_only("Search rooms"),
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
    description="Books a room for one hour. Fails if someone else has that hour.",
    annotations=ToolAnnotations(
        title="Book a room", read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
    ),
    meta={"ui": {"visibility": ["app"]}},
)
def book_room(room: RoomId, day: Day, hour: Hour) -> Annotated[CallToolResult, Booking]:
    name, when = calendar.set_booked(room, day, hour, booked=True)
    return result(Booking(**when.model_dump(), room=room), f"Booked {name} for {when}.")


@mcp.tool(
    title="Cancel a booking",
    description="Cancels the user's booking of a room for one hour.",
    annotations=ToolAnnotations(
        title="Cancel a booking",
        read_only_hint=False,
        destructive_hint=True,
        idempotent_hint=True,
        open_world_hint=False,
    ),
    meta={"ui": {"visibility": ["app"]}},
)
def cancel_booking(room: RoomId, day: Day, hour: Hour) -> Annotated[CallToolResult, Booking]:
    name, when = calendar.set_booked(room, day, hour, booked=False)
    return result(Booking(**when.model_dump(), room=room), f"{name} is free on {when}.")
