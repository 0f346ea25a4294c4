"""Searches job listings and shows the best of them."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult
from pydantic import BaseModel, Field

from .apps import apps_with_view, read_only, result
from .jobs import IDS, LOCATIONS, Job, find, matching, similar_to

VIEW_URI = "ui://jobs/view.html"
PAGE_SIZE = 10

JobId = Annotated[str, Field(description="An ID from search_jobs or search_similar_jobs.")]
Reason = Annotated[str, Field(description="One sentence on why this job suits the user.")]
Highlight = Annotated[
    str, Field(description="A passage of the description to highlight. Ignored unless copied exactly.")
]
Offset = Annotated[int, Field(ge=0, description="How many matches to skip, to get the next page.")]


# The model's choice of a job. The facts come from the listing, so the model cannot misquote them.
class Pick(BaseModel):
    id: JobId
    reason: Reason
    highlight: Highlight = ""


class ShownJob(Job):
    reason: str
    highlight: str | None = None

    def __str__(self) -> str:
        text = f"{super().__str__()}\nWhy: {self.reason}" if self.reason else super().__str__()
        return f"{text}\nHighlighted: {self.highlight}" if self.highlight else text


class ShownMany(BaseModel):
    jobs: list[ShownJob]
    unknown: list[str] = Field(description="The IDs that were asked for and match no job.")


class ShownOne(BaseModel):
    job: ShownJob


class Page(BaseModel):
    total: int = Field(description="The number of matches on all pages.")
    jobs: list[Job]


def show(pick: Pick) -> ShownJob:
    job = find(pick.id)
    highlight = pick.highlight if pick.highlight and pick.highlight in job.description else None
    return ShownJob(**job.model_dump(), reason=pick.reason.strip(), highlight=highlight)


def page(matches: list[Job], offset: int) -> CallToolResult:
    jobs = matches[offset : offset + PAGE_SIZE]
    return result(Page(total=len(matches), jobs=jobs), f"Matches: {len(matches)}. On this page: {len(jobs)}.", *jobs)


apps = apps_with_view(VIEW_URI)


# A render tool is called once, with what the model chose.
@apps.tool(
    resource_uri=VIEW_URI,
    title="Show jobs",
    description="Displays the best few jobs to the user. Their IDs come from search_jobs or search_similar_jobs.",
    annotations=read_only("Show jobs"),
)
def render_jobs(
    jobs: Annotated[list[Pick], Field(description="The jobs to show, best first.")],
) -> Annotated[CallToolResult, ShownMany]:
    # One wrong ID from the model does not cost the user the rest.
    shown = [show(pick) for pick in jobs if pick.id in IDS]
    unknown = [pick.id for pick in jobs if pick.id not in IDS]
    text = [str(job) for job in shown] or ["No jobs to show."]
    if unknown:
        text.append(f"Left out, since search_jobs has no such ID: {', '.join(unknown)}")
    return result(ShownMany(jobs=shown, unknown=unknown), *text)


@apps.tool(
    resource_uri=VIEW_URI,
    title="Show a job",
    description="Displays one job to the user in full. Its ID comes from search_jobs or search_similar_jobs.",
    annotations=read_only("Show a job"),
)
def render_job(id: JobId, reason: Reason, highlight: Highlight = "") -> Annotated[CallToolResult, ShownOne]:
    shown = show(Pick(id=id, reason=reason, highlight=highlight))
    return result(ShownOne(job=shown), shown)


# The server takes the extension's tools as it is made, so those with a view go above this line.
mcp = MCPServer("jobs", version="0.1.0", extensions=[apps])


# The search tools have no view, so the model can call them as often as it likes.
@mcp.tool(
    title="Search jobs",
    description="Finds job listings by keyword and place. The user sees nothing: render_jobs displays the best.",
    annotations=read_only("Search jobs"),
)
def search_jobs(
    query: Annotated[str, Field(description="Words that must all be in the listing, such as: part-time barista.")] = "",
    location: Annotated[str, Field(description="A city, or Remote.")] = "",
    offset: Offset = 0,
) -> Annotated[CallToolResult, Page]:
    if matches := matching(query, location):
        return page(matches, offset)
    hint = "No job matches. Try fewer or other words, without abbreviations. The locations are: "
    return result(Page(total=0, jobs=[]), hint + "; ".join(LOCATIONS))


@mcp.tool(
    title="Search similar jobs",
    description="Finds jobs in the same field as a given one. The user sees nothing: render_jobs displays the best.",
    annotations=read_only("Search similar jobs"),
)
def search_similar_jobs(id: JobId, offset: Offset = 0) -> Annotated[CallToolResult, Page]:
    return page(similar_to(find(id)), offset)
