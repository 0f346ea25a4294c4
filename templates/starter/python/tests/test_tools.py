from .host import call


def test_search_ignores_case() -> None:
    found = call("search_trails", query="WATERFALL")
    ids = [trail["id"] for trail in found.data["trails"]]
    assert "millrace-path" in ids
    assert "anvil-ridge" not in ids


def test_render_gives_the_model_what_the_user_sees() -> None:
    shown = call("render_trails", trails=[{"id": "anvil-ridge", "reason": "A challenge."}])
    [trail] = shown.data["trails"]
    for value in trail.values():
        assert str(value) in shown.text


def test_render_leaves_out_an_unknown_id() -> None:
    shown = call("render_trails", trails=[{"id": "moon", "reason": ""}, {"id": "anvil-ridge", "reason": ""}])
    assert len(shown.data["trails"]) == 1
    assert "no such ID: moon" in shown.text


def test_render_shows_an_empty_list() -> None:
    assert call("render_trails", trails=[]).text == "No trails to show."
