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

	mu sync.Mutex // guards each room's Booked, since calls run concurrently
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
	Booked map[string][]int `json:"booked"` // the hours at which a booking starts, by day
}

// A span is a run of hours on one day. End is the first hour after it.
type span struct {
	Day   string `json:"day"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func (s span) String() string { return fmt.Sprintf("%s %02d:00–%02d:00", s.Day, s.Start, s.End) }

type availability struct {
	room
	Free []span `json:"free"`
}

// String lists ranges rather than hours: they are shorter, and are how a person would say it.
func (a availability) String() string {
	var free []string
	for _, s := range a.Free {
		free = append(free, s.String())
	}
	return fmt.Sprintf("%s (ID %s): %d seats. %s.\nFree: %s",
		a.Name, a.ID, a.Seats, a.Equipment, cmp.Or(strings.Join(free, ", "), "never"))
}

func (c *calendar) find(id string) (*storedRoom, error) {
	for i := range c.Rooms {
		if c.Rooms[i].ID == id {
			return &c.Rooms[i], nil
		}
	}
	return nil, fmt.Errorf("no room has the ID %q: use one from search_rooms", id)
}

func (c *calendar) availabilityOf(r *storedRoom) availability {
	c.mu.Lock()
	defer c.mu.Unlock()
	free := []span{}
	for _, day := range c.Days {
		for hour := c.Opens; hour < c.Closes; hour++ {
			last := len(free) - 1
			switch {
			case slices.Contains(r.Booked[day], hour):
			case last >= 0 && free[last].Day == day && free[last].End == hour:
				free[last].End++
			default:
				free = append(free, span{day, hour, hour + 1})
			}
		}
	}
	return availability{r.room, free}
}

// reserve books an hour of r, and reports whether it was still free.
func (c *calendar) reserve(r *storedRoom, day string, hour int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.Contains(r.Booked[day], hour) {
		return false
	}
	if r.Booked == nil {
		r.Booked = map[string][]int{}
	}
	r.Booked[day] = append(r.Booked[day], hour)
	return true
}

func (w week) isOpen(day string, hour int) bool {
	return slices.Contains(w.Days, day) && w.Opens <= hour && hour < w.Closes
}
