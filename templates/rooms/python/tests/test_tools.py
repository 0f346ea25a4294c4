import pytest

from .host import call


def test_render_lists_free_ranges() -> None:
    shown = call("render_rooms", rooms=[{"id": "aspen", "reason": "Cozy."}])
    assert shown.data["rooms"][0]["free"][1] == {"day": "Monday", "start": 11, "end": 14}
    assert "Free: Monday 08:00–09:00, Monday 11:00–14:00, Monday 15:00–18:00, Tuesday" in shown.text


def test_an_hour_is_the_users_until_it_is_cancelled() -> None:
    hour = {"day": "Thursday", "start": 8, "end": 9}
    # The second booking is as after a lost answer.
    for tool, first_free, yours in [("book_room", 9, [hour]), ("book_room", 9, [hour]), ("cancel_booking", 8, [])]:
        assert not call(tool, room="cedar", day="Thursday", hour=8).is_error
        [cedar] = [room for room in call("search_rooms").data["rooms"] if room["id"] == "cedar"]
        assert {"day": "Thursday", "start": first_free, "end": 18} in cedar["free"]
        assert cedar["yours"] == yours


@pytest.mark.parametrize(
    ("room", "day", "hour", "reason"),
    [
        ("aspen", "Monday", 9, "someone else"),
        ("aspen", "Monday", 18, "closed"),
        ("aspen", "Sunday", 9, "closed"),
        ("attic", "Monday", 8, "search_rooms"),
    ],
)
def test_book_refuses(room: str, day: str, hour: int, reason: str) -> None:
    refusal = call("book_room", room=room, day=day, hour=hour)
    assert refusal.is_error
    assert reason in refusal.text
