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
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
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

	mu      sync.Mutex
	files   map[string]bool
	dir     string
	globs   []string
	folders map[string]bool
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
// relative to dir. A file need not exist yet, and a folder among the files stands
// for its entries. Changes made since the last Wait are not lost.
func (w *Watcher) Set(files []string, dir string, globs []string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files, w.dir, w.globs = map[string]bool{}, dir, nil
	for _, file := range files {
		w.files[filepath.Clean(file)] = true
	}
	for _, glob := range globs {
		clean := filepath.ToSlash(filepath.Clean(strings.ReplaceAll(glob, `\`, "/")))
		if !doublestar.ValidatePattern(clean) {
			return diag.Errorf("%q is not a glob", glob).WithHelp(`write it like "src/**/*.ts"`)
		}
		w.globs = append(w.globs, clean)
	}
	_, err := w.sync()
	return err
}

// sync makes the watched folders those that could hold a match now, and returns
// the matches in folders that were not watched before.
func (w *Watcher) sync() (appeared []string, err error) {
	wanted := w.wantedFolders()
	for folder := range w.folders {
		if !wanted[folder] {
			_ = w.events.Remove(folder) // a deleted folder's watch is already gone
		}
	}
	watched := map[string]bool{}
	for _, folder := range w.events.WatchList() {
		watched[folder] = true
	}
	w.folders = wanted
	for folder := range wanted {
		if watched[folder] {
			continue
		}
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, watchError(err)
		}
		entries, _ := os.ReadDir(folder) // one that vanished has nothing to report
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); w.matches(path) {
				appeared = append(appeared, path)
			}
		}
	}
	return appeared, nil
}

func (w *Watcher) wantedFolders() map[string]bool {
	folders := map[string]bool{}
	for file := range w.files {
		folders[nearestFolder(file)] = true
	}
	for _, glob := range w.globs {
		base, rest := doublestar.SplitPattern(glob)
		root := filepath.Join(w.dir, base)
		folders[nearestFolder(root)] = true
		if !strings.Contains(rest, "/") && !strings.Contains(rest, "**") {
			continue
		}
		// What cannot be read cannot be watched, so the walk ignores errors.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			if path != root && isNoise(entry.Name()) {
				return fs.SkipDir
			}
			folders[path] = true
			return nil
		})
	}
	return folders
}

// nearestFolder returns path if it is a folder, or else its closest existing ancestor.
func nearestFolder(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			break
		}
	}
	return path
}

// isNoise reports whether a wildcard should pass over a name: dependencies,
// caches, hidden files and editors' backups.
func isNoise(name string) bool {
	return name == "node_modules" || name == "__pycache__" || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~")
}

func (w *Watcher) matches(path string) bool {
	noise := isNoise(filepath.Base(path))
	if w.files[path] || w.files[filepath.Dir(path)] && !noise {
		return true
	}
	relative, err := filepath.Rel(w.dir, path)
	return err == nil && slices.ContainsFunc(w.globs, func(glob string) bool {
		namesHidden := strings.HasPrefix(filepath.Base(glob), ".")
		return (!noise || namesHidden) && doublestar.MatchUnvalidated(glob, filepath.ToSlash(relative))
	})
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
	if info, statErr := os.Stat(event.Name); w.folders[event.Name] || statErr == nil && info.IsDir() {
		paths, err = w.sync()
	}
	if w.matches(event.Name) {
		paths = append(paths, event.Name)
	}
	return paths, err
}

// everything stands in for events that the system dropped.
func (w *Watcher) everything() ([]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.sync()
	return slices.AppendSeq(slices.Collect(maps.Keys(w.files)), maps.Keys(w.folders)), err
}
