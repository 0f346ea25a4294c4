from .host import call


def test_search_ignores_case() -> None:
    found = call("search_trails", query="WATERFALL")
    assert [trail["id"] for trail in found.data["trails"]] == ["millrace-path", "three-tarns"]


def test_render_gives_the_model_what_the_user_sees() -> None:
    shown = call("render_trails", trails=[{"id": "anvil-ridge", "reason": "A challenge."}])
    [trail] = shown.data["trails"]
    for value in trail.values():
        assert str(value) in shown.text


def test_render_refuses_an_unknown_id() -> None:
    shown = call("render_trails", trails=[{"id": "moon", "reason": ""}])
    assert shown.is_error
    assert "search_trails" in shown.text
