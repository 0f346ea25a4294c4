from datetime import UTC, datetime
from typing import Literal

from fastmcp import FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("helpdesk")


class Client(BaseModel):
    name: str
    email: str | None = None


class Reply(BaseModel):
    text: str
    replies: list["Reply"] = []


class Ticket(BaseModel):
    id: str
    subject: str = Field(description="What the client wrote first.")
    status: Literal["open", "pending", "closed"]
    client: Client | None
    hours: float
    opened_at: datetime
    thread: list[Reply] = []


SUBJECTS = [
    "Printer jams on page two",
    "Cannot sign in after the update",
    "Invoice shows the wrong address",
]
TICKETS = [
    Ticket(
        id=f"T-{1001 + i}",
        subject=SUBJECTS[i % 3],
        status="pending" if i % 2 else "open",
        client=Client(name="Harbour Bakery", email="desk@example.com")
        if i % 4 != 3
        else None,
        hours=i * 0.75,
        opened_at=datetime(2026, 3, 1 + i, 9, 30, tzinfo=UTC),
        thread=[
            Reply(text="Which model is it?", replies=[Reply(text="The grey one.")])
        ],
    )
    for i in range(23)
]


@mcp.tool(annotations={"readOnlyHint": True})
def list_tickets(limit: int = 50) -> list[Ticket]:
    """List the newest tickets."""
    return TICKETS[:limit]


@mcp.tool
def get_ticket(ticket_id: str) -> Ticket:
    """Read one ticket."""
    return next(ticket for ticket in TICKETS if ticket.id == ticket_id)


if __name__ == "__main__":
    mcp.run(show_banner=False)
