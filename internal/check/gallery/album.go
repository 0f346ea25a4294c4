// Package gallery keeps the pictures of a run, and picks from them and from the facts what a report shows.
package gallery

import (
	"path/filepath"
	"sync"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/atomicfile"
)

// An Album takes the pictures of one run, and may be given them concurrently.
type Album struct {
	// Folder is where they are saved, if anywhere.
	Folder string
	// Keep holds them in memory, for [New].
	Keep bool

	mu       sync.Mutex
	pictures map[string][]byte // by file
	sittings map[*facts.View][]Sitting
}

// A Sitting is the first screen of a view with one result, in each theme and width.
type Sitting struct {
	// Call is nil for a view that was given no result.
	Call *facts.Call
	// Narrow and Wide have a run for each theme in which the view was mounted, the light one first.
	Narrow, Wide []*record.Run
}

// Save takes a PNG, and returns its file. Without a Folder that is only a name.
func (a *Album) Save(name string, png []byte) (file string, err error) {
	file = filepath.Join(a.Folder, name+".png")
	if a.Folder != "" {
		err = atomicfile.Write(file, png)
	}
	if a.Keep {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.pictures == nil {
			a.pictures = map[string][]byte{}
		}
		a.pictures[filepath.ToSlash(file)] = png
	}
	return file, err
}

// AddSitting notes which runs show a view at its plainest.
func (a *Album) AddSitting(view *facts.View, s Sitting) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sittings == nil {
		a.sittings = map[*facts.View][]Sitting{}
	}
	a.sittings[view] = append(a.sittings[view], s)
}
