"""The rooms and their bookings. This is the place for a real database."""

import threading

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field, PrivateAttr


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


class Room(BaseModel):
    id: str
    name: str
    seats: int
    equipment: str


class StoredRoom(Room):
    booked: dict[str, set[int]]  # the hours at which a booking starts, by day


class Availability(Room):
    free: list[Span]

    def __str__(self) -> str:
        """List ranges rather than hours: they are shorter, and are how a person would say it."""
        free = ", ".join(map(str, self.free)) or "never"
        return f"{self.name} (ID {self.id}): {self.seats} seats. {self.equipment}.\nFree: {free}"


class Calendar(Week):
    rooms: list[StoredRoom]
    _lock: threading.Lock = PrivateAttr(default_factory=threading.Lock)  # tools run on worker threads

    def find(self, room_id: str) -> StoredRoom:
        for room in self.rooms:
            if room.id == room_id:
                return room
        raise ToolError(f'no room has the ID "{room_id}": use one from search_rooms')

    def availability_of(self, room: StoredRoom) -> Availability:
        free: list[Span] = []
        for day in self.days:
            for hour in range(self.opens, self.closes):
                if hour in room.booked.get(day, ()):
                    continue
                if free and (free[-1].day, free[-1].end) == (day, hour):
                    free[-1].end += 1
                else:
                    free.append(Span(day=day, start=hour, end=hour + 1))
        return Availability(**room.model_dump(exclude={"booked"}), free=free)

    def reserve(self, room: StoredRoom, day: str, hour: int) -> Span:
        """Book an hour of a room, or raise the reason why not."""
        when = Span(day=day, start=hour, end=hour + 1)
        if day not in self.days or not self.opens <= hour < self.closes:
            raise ToolError(f"{room.name} is closed on {when}")
        with self._lock:
            booked = room.booked.setdefault(day, set())
            if hour in booked:
                raise ToolError(f"{room.name} is already taken on {when}")
            booked.add(hour)
        return when
