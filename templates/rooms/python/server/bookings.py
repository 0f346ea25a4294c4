"""The rooms and their bookings. This is the place for a real database."""

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field, PrivateAttr

from .apps import Record


class Week(BaseModel):
    days: list[str]
    opens: int = Field(description="The first hour that can be booked.")
    closes: int = Field(description="The hour at which the last booking ends.")


class Span(BaseModel):
    """A run of hours on one day. The end is the first hour after it."""

    day: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.day} {self.start:02}:00–{self.end:02}:00"


class Room(Record):
    id: str
    name: str
    seats: int
    equipment: str


class StoredRoom(Room):
    booked: dict[str, set[int]]  # the hours that other people have, by day


class Availability(Room):
    free: list[Span]
    yours: list[Span] = Field(description="The hours that the user has booked.")

    def __str__(self) -> str:
        """List ranges rather than hours: they are shorter, and are how a person would say it."""
        free, yours = (", ".join(map(str, spans)) or "none" for spans in (self.free, self.yours))
        about = f"{self.name} (ID {self.id}): {self.seats} seats. {self.equipment}."
        return f"{about}\nFree: {free}\nBooked by the user: {yours}"


class Calendar(Week):
    rooms: list[StoredRoom]
    # The user's bookings, as (room, day, hour). With no login there is one user: once there is, keep who made each.
    _yours: set[tuple[str, str, int]] = PrivateAttr(default_factory=set)

    def find(self, room_id: str) -> StoredRoom | None:
        return next((room for room in self.rooms if room.id == room_id), None)

    def availability_of(self, room: StoredRoom) -> Availability:
        found = Availability(**room.model_dump(exclude={"booked"}), free=[], yours=[])
        for day in self.days:
            for hour in range(self.opens, self.closes):
                if hour in room.booked.get(day, ()):
                    continue
                spans = found.yours if (room.id, day, hour) in self._yours else found.free
                if spans and (spans[-1].day, spans[-1].end) == (day, hour):
                    spans[-1].end += 1
                else:
                    spans.append(Span(day=day, start=hour, end=hour + 1))
        return found

    def set_booked(self, room_id: str, day: str, hour: int, *, booked: bool) -> tuple[str, Span]:
        """Book an hour for the user or free it. Return the room's name and the hour, or raise the reason why not.

        Doing either twice is the same as once, so a call whose answer was lost can be sent again.
        """
        when = Span(day=day, start=hour, end=hour + 1)
        room = self.find(room_id)
        if not room:
            raise ToolError(f'no room has the ID "{room_id}": use one from search_rooms')
        if day not in self.days or not self.opens <= hour < self.closes:
            raise ToolError(f"{room.name} is closed on {when}")
        if hour in room.booked.get(day, ()):
            raise ToolError(f"{room.name} is taken by someone else on {when}")
        if booked:
            self._yours.add((room_id, day, hour))
        else:
            self._yours.discard((room_id, day, hour))
        return room.name, when
