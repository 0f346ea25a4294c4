"""Finds walking trails and shows the best of them."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult
from pydantic import BaseModel, Field, TypeAdapter

from .apps import PROJECT, Record, apps_with_view, read_only, result

VIEW_URI = "ui://starter/view.html"


class Trail(Record):
    id: str
    name: str
    km: float
    difficulty: str
    summary: str

    def __str__(self) -> str:
        return f"{self.name} (ID {self.id}): {self.km:g} km, {self.difficulty}. {self.summary}"


class Found(BaseModel):
    trails: list[Trail]


class Pick(BaseModel):
    id: str = Field(description="An ID from search_trails.")
    reason: str = Field(description="One sentence on why this trail suits the user.")


class ShownTrail(Trail):
    reason: str

    def __str__(self) -> str:
        return f"{super().__str__()}\nWhy: {self.reason}" if self.reason else super().__str__()


class Shown(BaseModel):
    trails: list[ShownTrail]
    unknown: list[str] = Field(description="The IDs that were asked for and match no trail.")


CATALOG = TypeAdapter(list[Trail]).validate_json((PROJECT / "data/trails.json").read_bytes())

apps = apps_with_view(VIEW_URI)


# The render tool is called once, with what the model chose.
@apps.tool(
    resource_uri=VIEW_URI,
    title="Show trails",
    description="Displays trails to the user as a list to choose from. Their IDs come from search_trails.",
    annotations=read_only("Show trails"),
)
def render_trails(
    trails: Annotated[list[Pick], Field(description="The trails to show, best first.")],
) -> Annotated[CallToolResult, Shown]:
    # One wrong ID from the model does not cost the user the rest.
    known = {trail.id: trail.model_dump() for trail in CATALOG}
    shown = [ShownTrail(**known[pick.id], reason=pick.reason.strip()) for pick in trails if pick.id in known]
    unknown = [pick.id for pick in trails if pick.id not in known]
    text = [str(trail) for trail in shown] or ["No trails to show."]
    if unknown:
        text.append(f"Left out, since search_trails has no such ID: {', '.join(unknown)}")
    return result(Shown(trails=shown, unknown=unknown), *text)


# The server takes the extension's tools as it is made, so those with a view go above this line.
mcp = MCPServer("trails", version="0.1.0", extensions=[apps])


# The data tool has no view, so the model can search as often as it likes.
@mcp.tool(
    title="Search trails",
    description="Finds walking trails. The user sees nothing: render_trails displays the best of them.",
    annotations=read_only("Search trails"),
)
def search_trails(
    query: Annotated[
        str, Field(description="A word to look for, such as waterfall or easy. Omit it to list every trail.")
    ] = "",
) -> Annotated[CallToolResult, Found]:
    trails = [trail for trail in CATALOG if query.lower() in str(trail).lower()]
    if not trails:
        return result(Found(trails=[]), "No trail matches. Omit the query to list every trail.")
    return result(Found(trails=trails), *trails)
