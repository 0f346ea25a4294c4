package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps/appstest"
)

func connect(t *testing.T) *mcp.ClientSession {
	return appstest.Connect(t, New, "data/rooms.json", &calendar{
		week: week{Days: []string{"Monday", "Tuesday"}, Opens: 8, Closes: 12},
		Rooms: []storedRoom{
			{room{ID: "small", Name: "Small", Seats: 4}, map[string][]int{"Monday": {9}}},
			{room{ID: "large", Name: "Large", Seats: 16}, nil},
		},
	})
}

func TestRenderListsFreeRanges(t *testing.T) {
	got := appstest.Call[renderOutput](t, connect(t), "render_rooms", `{"rooms": [{"id": "small", "reason": "Cozy."}]}`)
	want := []span{{"Monday", 8, 9}, {"Monday", 10, 12}, {"Tuesday", 8, 12}}
	if len(got.Data.Rooms) != 1 || !slices.Equal(got.Data.Rooms[0].Free, want) {
		t.Errorf("got %v, want %v", got.Data.Rooms, want)
	}
	if want := "Free: Monday 08:00–09:00, Monday 10:00–12:00, Tuesday 08:00–12:00"; !strings.Contains(got.Text, want) {
		t.Errorf("the text lacks %q:\n%s", want, got.Text)
	}
}

func TestAnHourIsTheUsersUntilCancelled(t *testing.T) {
	session := connect(t)
	for _, step := range []struct {
		tool      string
		firstFree int
		yours     []span
	}{
		{"book_room", 9, []span{{"Monday", 8, 9}}},
		{"book_room", 9, []span{{"Monday", 8, 9}}}, // as after a lost answer
		{"cancel_booking", 8, nil},
	} {
		changed := appstest.Call[booking](t, session, step.tool, `{"room": "large", "day": "Monday", "hour": 8}`)
		got := appstest.Call[searchOutput](t, session, "search_rooms", `{"seats": 5}`).Data.Rooms
		if changed.IsError || len(got) != 1 || got[0].Free[0].Start != step.firstFree || !slices.Equal(got[0].Yours, step.yours) {
			t.Errorf("after %s (%s): got %v", step.tool, changed.Text, got)
		}
	}
}

func TestBookRefuses(t *testing.T) {
	session := connect(t)
	for arguments, want := range map[string]string{
		`{"room": "small", "day": "Monday", "hour": 9}`:  "someone else",
		`{"room": "small", "day": "Monday", "hour": 12}`: "closed",
		`{"room": "small", "day": "Sunday", "hour": 9}`:  "closed",
		`{"room": "attic", "day": "Monday", "hour": 8}`:  "search_rooms",
	} {
		if got := appstest.Call[booking](t, session, "book_room", arguments); !got.IsError || !strings.Contains(got.Text, want) {
			t.Errorf("%s: got %+v, want an error with %q", arguments, got, want)
		}
	}
}
