"""The listings. This is the place for a real database."""

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import TypeAdapter

from .apps import PROJECT, Record
from .words import has_words

STATES = {"CO": "Colorado", "IL": "Illinois", "MN": "Minnesota", "NC": "North Carolina", "OR": "Oregon", "TX": "Texas"}


class Job(Record):
    id: str
    title: str
    company: str
    category: str
    location: str
    schedule: str
    pay: str
    description: str
    url: str

    def __str__(self) -> str:
        """Give every field, for models and hosts that get only text."""
        return (
            f"{self.title} at {self.company} (ID {self.id})\n"
            f"{self.location} · {self.schedule} · {self.pay} · {self.category}\n"
            f"{self.description}\n"
            f"Apply: {self.url}"
        )

    @property
    def place(self) -> str:
        """The location with its state spelled out too, since people write either."""
        return f"{self.location} {STATES.get(self.location.partition(', ')[2], '')}"


BOARD = TypeAdapter(list[Job]).validate_json((PROJECT / "data/jobs.json").read_bytes())
IDS = {job.id for job in BOARD}
LOCATIONS = sorted({job.location for job in BOARD})


def find(job_id: str) -> Job:
    for job in BOARD:
        if job.id == job_id:
            return job
    raise ToolError(f'no job has the ID "{job_id}": use one from search_jobs')


def matching(query: str, location: str) -> list[Job]:
    """Return the jobs that have every word of query, first those that have them in the title."""
    matches = (job for job in BOARD if has_words(f"{job} {job.place}", query) and has_words(job.place, location))
    return sorted(matches, key=lambda job: not has_words(job.title, query))


def similar_to(other: Job) -> list[Job]:
    """Return the other jobs in a job's category, first those in the same place."""
    matches = (job for job in BOARD if job.category == other.category and job.id != other.id)
    return sorted(matches, key=lambda job: job.location != other.location)
