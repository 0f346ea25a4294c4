// Package watch reports changes to files, however an editor saves them.
//
// It watches folders, not files: many editors save by renaming a new file over
// the old one, which would end a watch on the file itself.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"mcpapp/internal/diag"
)

// settleTime is the quiet after a change that ends a batch. One save is often
// several events, and the file is whole only after the last.
const settleTime = 15 * time.Millisecond

// maxBatchTime ends a batch that never goes quiet.
const maxBatchTime = time.Second

// A Watcher watches a set of files and globs. Set may be called during a Wait.
type Watcher struct {
	events *fsnotify.Watcher

	mu     sync.Mutex
	wanted selection
	// folders holds the names by which each watched folder is wanted, under its real
	// path. The system keeps one watch for a folder, however many links lead to it.
	folders map[string][]string
}

// New returns a Watcher that watches nothing yet. The caller must close it.
func New() (*Watcher, error) {
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return nil, watchError(err)
	}
	return &Watcher{events: events}, nil
}

func watchError(err error) error {
	return diag.Errorf("cannot watch for changes: %w", err).
		WithHelp("close other programs that watch files, or raise the system's limit on watches")
}

// Close releases the Watcher.
func (w *Watcher) Close() error { return w.events.Close() }

// Set replaces what is watched: files, given by absolute paths, and globs
// relative to dir. A file need not exist yet. A folder stands for its entries
// among the files, and for all beneath it among the globs. A glob that
// starts with "!" takes away from the others. Changes made since the last Wait are not lost.
func (w *Watcher) Set(files []string, dir string, globs []string) error {
	wanted, err := newSelection(files, dir, globs)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.wanted = wanted
	_, err = w.sync()
	return err
}

// sync makes the watched folders those that could hold a match now, and returns
// the matches in folders that were not watched before.
func (w *Watcher) sync() (appeared []string, err error) {
	w.folders = map[string][]string{}
	for name := range w.wanted.folders() {
		folder := realPath(name)
		w.folders[folder] = append(w.folders[folder], name)
	}
	watched := map[string]bool{}
	for _, folder := range w.events.WatchList() {
		if watched[folder] = true; w.folders[folder] == nil {
			_ = w.events.Remove(folder) // a deleted folder's watch is already gone
		}
	}
	for folder := range w.folders {
		if watched[folder] {
			continue
		}
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, watchError(err)
		}
		entries, _ := os.ReadDir(folder) // one that vanished has nothing to report
		for _, entry := range entries {
			appeared = append(appeared, w.matches(filepath.Join(folder, entry.Name()))...)
		}
	}
	return appeared, nil
}

// matches returns the names by which a watched folder, or an entry of one, is wanted.
func (w *Watcher) matches(path string) (wanted []string) {
	names := slices.Clone(w.folders[path])
	for _, folder := range w.folders[filepath.Dir(path)] {
		names = append(names, filepath.Join(folder, filepath.Base(path)))
	}
	for _, name := range names {
		if name, ok := w.wanted.match(name); ok {
			wanted = append(wanted, name)
		}
	}
	return wanted
}

// Wait blocks until something changes, and returns the paths that did.
func (w *Watcher) Wait(ctx context.Context) ([]string, error) {
	changed := map[string]bool{}
	var settled, overdue <-chan time.Time
	for {
		var paths []string
		var err error
		select {
		case event, open := <-w.events.Events:
			if !open {
				return nil, fsnotify.ErrClosed
			}
			paths, err = w.affected(event)
		case err = <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				paths, err = w.everything()
			}
		case <-settled:
			return slices.Sorted(maps.Keys(changed)), nil
		case <-overdue:
			return slices.Sorted(maps.Keys(changed)), nil
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if len(changed) == 0 {
				overdue = time.After(maxBatchTime)
			}
			changed[path], settled = true, time.After(settleTime)
		}
	}
}

// affected returns the watched paths that an event changes.
func (w *Watcher) affected(event fsnotify.Event) (paths []string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if event.Op == fsnotify.Chmod {
		return nil, nil
	}
	paths = w.matches(event.Name)
	if w.folders[event.Name] == nil && !isFolder(event.Name) {
		return paths, nil
	}
	appeared, err := w.sync()
	return append(paths, appeared...), err
}

// everything stands in for events that the system dropped.
func (w *Watcher) everything() ([]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.sync()
	return slices.AppendSeq(slices.Clone(w.wanted.paths), maps.Keys(w.folders)), err
}
