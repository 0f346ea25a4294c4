"""What any MCP App server needs: its view's declaration, and tool results."""

from pathlib import Path

from mcp.server.apps import APP_MIME_TYPE, Apps
from mcp.server.mcpserver.resources import FileResource
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel

PROJECT = Path(__file__).resolve().parent.parent

# The host blocks every origin that is not listed, as in "https://api.example.com".
CONNECT_DOMAINS: list[str] = []  # for fetch and WebSocket
RESOURCE_DOMAINS: list[str] = []  # for images, scripts, styles and fonts


class Record(BaseModel, extra="forbid"):
    """An item of data/. A field that its class lacks is an error, since it would never reach the model or the view."""


def read_only(title: str) -> ToolAnnotations:
    """Annotate a tool that changes nothing and reads only this server's data. Hosts may call it without asking."""
    return ToolAnnotations(
        title=title, read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
    )


def apps_with_view(uri: str) -> Apps:
    """Return the MCP Apps extension, serving what `mcpapp bundle` built as the view at uri."""
    # The SDK puts this on both the listing and the content. Hosts differ in which they read.
    meta = {
        "ui": {
            "csp": {"connectDomains": CONNECT_DOMAINS, "resourceDomains": RESOURCE_DOMAINS},
            "prefersBorder": True,
            "availableDisplayModes": ["inline"],
        },
        "openai/widgetCSP": {"connect_domains": CONNECT_DOMAINS, "resource_domains": RESOURCE_DOMAINS},
    }
    apps = Apps()
    apps.add_resource(
        FileResource(uri=uri, name="view", mime_type=APP_MIME_TYPE, meta=meta, path=PROJECT / "dist/view.html")
    )
    return apps


def result(data: BaseModel, *paragraphs: object) -> CallToolResult:
    """Return data with its text. Put everything in both: hosts differ in which the model gets."""
    text = TextContent(type="text", text="\n\n".join(map(str, paragraphs)))
    return CallToolResult(content=[text], structured_content=data.model_dump(mode="json", exclude_none=True))
