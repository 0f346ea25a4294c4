import pytest

from .host import call


def test_search_needs_every_word_and_the_place() -> None:
    found = call("search_jobs", query="BARISTA part-time", location="portland")
    assert "j211" in [job["id"] for job in found.data["jobs"]]
    assert all((job["schedule"], job["location"]) == ("Part-time", "Portland, OR") for job in found.data["jobs"])


def test_search_takes_whole_words_in_any_number_and_with_any_accents() -> None:
    found = call("search_jobs", query="baristas cafe Quillbean", location="Portland, Oregon")
    assert "j211" in [job["id"] for job in found.data["jobs"]]
    assert "No job matches" in call("search_jobs", query="barist").text


def test_search_pages() -> None:
    first = call("search_jobs").data
    last = call("search_jobs", offset=first["total"] - 2).data
    assert (len(first["jobs"]), len(last["jobs"])) == (10, 2)


def test_similar_jobs_are_others_in_the_same_field_nearest_first() -> None:
    jobs = call("search_similar_jobs", id="j211").data["jobs"]
    assert jobs[0]["location"] == "Portland, OR"
    assert all(job["category"] == "Food and drink" and job["id"] != "j211" for job in jobs)


def test_render_gives_the_model_what_the_user_sees() -> None:
    shown = call("render_jobs", jobs=[{"id": "j211", "reason": "Nearby."}])
    [job] = shown.data["jobs"]
    assert job["reason"] == "Nearby."
    for value in job.values():
        assert str(value) in shown.text


@pytest.mark.parametrize(("highlight", "expected"), [("mornings only", "mornings only"), ("a free yacht", None)])
def test_render_highlights_only_real_passages(highlight: str, expected: str | None) -> None:
    shown = call("render_job", id="j211", reason="", highlight=highlight)
    assert shown.data["job"].get("highlight") == expected


def test_render_refuses_an_unknown_id() -> None:
    shown = call("render_job", id="astronaut", reason="")
    assert shown.is_error
    assert "search_jobs" in shown.text
