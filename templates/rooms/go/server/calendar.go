package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A calendar holds the rooms and their bookings. This is the place for a real database.
type calendar struct {
	week
	Rooms []storedRoom `json:"rooms"`

	mu sync.Mutex // calls run concurrently
	// The user's bookings. With no login there is one user: once there is, keep who made each.
	yours map[slot]bool
}

type week struct {
	Days   []string `json:"days"`
	Opens  int      `json:"opens" jsonschema:"The first hour that can be booked."`
	Closes int      `json:"closes" jsonschema:"The hour at which the last booking ends."`
}

type room struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Seats     int    `json:"seats"`
	Equipment string `json:"equipment"`
}

type storedRoom struct {
	room
	Booked map[string][]int `json:"booked"` // the hours that other people have, by day
}

// A slot is one hour of one room.
type slot struct {
	Room string `json:"room" jsonschema:"The room's ID."`
	Day  string `json:"day" jsonschema:"A day of the week, such as Monday."`
	Hour int    `json:"hour" jsonschema:"The hour at which the booking starts, on a 24-hour clock."`
}

func (s slot) span() span { return span{s.Day, s.Hour, s.Hour + 1} }

// A span is a run of hours on one day. End is the first hour after it.
type span struct {
	Day   string `json:"day"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func (s span) String() string { return fmt.Sprintf("%s %02d:00–%02d:00", s.Day, s.Start, s.End) }

// list gives ranges rather than hours: they are shorter, and are how a person would say it.
func list(spans []span) string {
	var names []string
	for _, s := range spans {
		names = append(names, s.String())
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

type availability struct {
	room
	Free  []span `json:"free"`
	Yours []span `json:"yours" jsonschema:"The hours that the user has booked."`
}

func (a availability) String() string {
	return fmt.Sprintf("%s (ID %s): %d seats. %s.\nFree: %s\nBooked by the user: %s",
		a.Name, a.ID, a.Seats, a.Equipment, list(a.Free), list(a.Yours))
}

func (c *calendar) find(id string) (storedRoom, error) {
	i := slices.IndexFunc(c.Rooms, func(r storedRoom) bool { return r.ID == id })
	if i < 0 {
		return storedRoom{}, fmt.Errorf("no room has the ID %q: use one from search_rooms", id)
	}
	return c.Rooms[i], nil
}

func (c *calendar) availabilityOf(r storedRoom) availability {
	c.mu.Lock()
	defer c.mu.Unlock()
	a := availability{room: r.room, Free: []span{}, Yours: []span{}}
	for _, day := range c.Days {
		for hour := c.Opens; hour < c.Closes; hour++ {
			if s := (slot{r.ID, day, hour}); c.yours[s] {
				a.Yours = extend(a.Yours, s.span())
			} else if !slices.Contains(r.Booked[day], hour) {
				a.Free = extend(a.Free, s.span())
			}
		}
	}
	return a
}

// extend adds next to spans, as a part of the last one if the two meet.
func extend(spans []span, next span) []span {
	if last := len(spans) - 1; last >= 0 && spans[last].Day == next.Day && spans[last].End == next.Start {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}

// setBooked books a slot for the user or frees it, and returns its room's name.
// Doing either twice is the same as once, so a call whose answer was lost can be sent again.
func (c *calendar) setBooked(s slot, booked bool) (string, error) {
	r, err := c.find(s.Room)
	switch {
	case err != nil:
		return "", err
	case !slices.Contains(c.Days, s.Day) || s.Hour < c.Opens || s.Hour >= c.Closes:
		return "", fmt.Errorf("%s is closed on %s", r.Name, s.span())
	case slices.Contains(r.Booked[s.Day], s.Hour):
		return "", fmt.Errorf("%s is taken by someone else on %s", r.Name, s.span())
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.yours[s] = booked
	return r.Name, nil
}
