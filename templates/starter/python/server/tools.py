"""Finds walking trails and shows the best of them."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult
from pydantic import BaseModel, Field, TypeAdapter

from .apps import PROJECT, READ_ONLY, apps_with_view, result

VIEW_URI = "ui://starter/view.html"


class Trail(BaseModel):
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
        return f"{super().__str__()}\nWhy: {self.reason}"


class Shown(BaseModel):
    trails: list[ShownTrail]


CATALOG = TypeAdapter(list[Trail]).validate_json((PROJECT / "data/trails.json").read_bytes())


def show(pick: Pick) -> ShownTrail:
    for trail in CATALOG:
        if trail.id == pick.id:
            return ShownTrail(**trail.model_dump(), reason=pick.reason)
    raise ToolError(f'no trail has the ID "{pick.id}": use one from search_trails')


apps = apps_with_view(VIEW_URI)


# The render tool is called once, with what the model chose.
@apps.tool(
    resource_uri=VIEW_URI,
    title="Show trails",
    description="Displays trails to the user as a list to choose from. Call search_trails first to get their IDs.",
    annotations=READ_ONLY,
)
def render_trails(
    trails: Annotated[list[Pick], Field(min_length=1, description="The trails to show, best first.")],
) -> Annotated[CallToolResult, Shown]:
    shown = [show(pick) for pick in trails]
    return result(Shown(trails=shown), *shown)


# The server takes the extension's tools as it is made, so those with a view go above this line.
mcp = MCPServer("trails", version="0.1.0", extensions=[apps])


# The data tool has no view, so the model can search as often as it likes.
@mcp.tool(
    title="Search trails",
    description="Finds walking trails. The user sees nothing: pass the best IDs to render_trails.",
    annotations=READ_ONLY,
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
