import pytest

from .host import call


def test_render_lists_free_ranges() -> None:
    shown = call("render_rooms", rooms=[{"id": "aspen", "reason": "Cozy."}])
    assert shown.data["rooms"][0]["free"][1] == {"day": "Monday", "start": 11, "end": 14}
    assert "Free: Monday 08:00–09:00, Monday 11:00–14:00, Monday 15:00–18:00, Tuesday" in shown.text


def test_a_booked_hour_is_no_longer_free() -> None:
    call("book_room", room="cedar", day="Thursday", hour=8)
    [room] = call("search_rooms", seats=9).data["rooms"]
    assert [span for span in room["free"] if span["day"] == "Thursday"] == [{"day": "Thursday", "start": 9, "end": 18}]


@pytest.mark.parametrize(
    ("room", "day", "hour", "reason"),
    [
        ("aspen", "Monday", 9, "already taken"),
        ("aspen", "Monday", 18, "closed"),
        ("aspen", "Sunday", 9, "closed"),
        ("attic", "Monday", 8, "search_rooms"),
    ],
)
def test_book_refuses(room: str, day: str, hour: int, reason: str) -> None:
    refusal = call("book_room", room=room, day=day, hour=hour)
    assert refusal.is_error
    assert reason in refusal.text
