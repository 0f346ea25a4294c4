package server

import (
	"fmt"
	"slices"
	"strings"
)

type job struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Company     string `json:"company"`
	Category    string `json:"category"`
	Location    string `json:"location"`
	Schedule    string `json:"schedule"`
	Pay         string `json:"pay"`
	Description string `json:"description"`
	URL         string `json:"url"`
}

// String has every field, for models and hosts that get only text.
func (j job) String() string {
	return fmt.Sprintf("%s at %s (ID %s)\n%s · %s · %s · %s\n%s\nApply: %s",
		j.Title, j.Company, j.ID, j.Location, j.Schedule, j.Pay, j.Category, j.Description, j.URL)
}

var states = map[string]string{
	"CO": "Colorado", "IL": "Illinois", "MN": "Minnesota", "NC": "North Carolina", "OR": "Oregon", "TX": "Texas",
}

// place is the location with its state spelled out too, since people write either.
func (j job) place() string {
	_, state, _ := strings.Cut(j.Location, ", ")
	return j.Location + " " + states[state]
}

// A board holds the listings. This is the place for a real database.
type board []job

func (b board) find(id string) (job, error) {
	i := slices.IndexFunc(b, func(j job) bool { return j.ID == id })
	if i < 0 {
		return job{}, fmt.Errorf("no job has the ID %q: use one from search_jobs", id)
	}
	return b[i], nil
}

func (b board) locations() []string {
	var all []string
	for _, j := range b {
		all = append(all, j.Location)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// matching returns the jobs that have every word of query, first those that have them in the title.
func (b board) matching(query, location string) []job {
	return b.ranked(
		func(j job) bool { return hasWords(j.String()+" "+j.place(), query) && hasWords(j.place(), location) },
		func(j job) bool { return hasWords(j.Title, query) },
	)
}

// similarTo returns the other jobs in a job's category, first those in the same place.
func (b board) similarTo(other job) []job {
	return b.ranked(
		func(j job) bool { return j.Category == other.Category && j.ID != other.ID },
		func(j job) bool { return j.Location == other.Location },
	)
}

func (b board) ranked(keep, prefer func(job) bool) []job {
	first, rest := []job{}, []job{}
	for _, j := range b {
		switch {
		case !keep(j):
		case prefer(j):
			first = append(first, j)
		default:
			rest = append(rest, j)
		}
	}
	return append(first, rest...)
}
