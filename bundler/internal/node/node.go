// Package node runs the compilers that exist only in JavaScript: Tailwind,
// PostCSS, Vue and Svelte. It uses the project's own packages, in one child
// process that starts with the first request. The child's code is under web/.
package node

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"mcpapp/bundler/internal/layout"
	"mcpapp/internal/diag"
)

// MaxWait is how long one file may take to compile.
const MaxWait = 2 * time.Minute

// A Task is one kind of compilation.
type Task string

// The tasks.
const (
	Styles       Task = "styles" // Tailwind and PostCSS
	Vue          Task = "vue"
	Svelte       Task = "svelte"
	SvelteModule Task = "svelteModule"
)

// A Request is one file to compile.
type Request struct {
	Task   Task   `json:"task"`
	Path   string `json:"path"`
	Source string `json:"source"`
	// Config is the PostCSS or Svelte configuration file, if there is one.
	Config string `json:"config,omitempty"`
	// Tailwind is the major version to apply to a style sheet, if any.
	Tailwind string `json:"tailwind,omitempty"`
	// Folders lists what the start of an import may stand for, for a compiler that reads files by itself.
	Folders []Folder `json:"folders,omitempty"`
	// Outside lists the page's scripts that lie outside the project, for Tailwind to look for classes in.
	Outside []string `json:"outside,omitempty"`
}

// A Folder is the meaning of a prefix such as "@/" or "/".
type Folder struct {
	Prefix string `json:"prefix"`
	Path   string `json:"path"`
}

// A Reply is what became of it.
type Reply struct {
	Code   string
	Lang   string // of a component's code: js, jsx, ts or tsx
	Map    string
	Styles []Style
	// Files and Globs are what the result depends on. Configs are those of the
	// files that the child has loaded as code, and so cannot load again.
	Files, Globs, Configs []string
	Warnings              []Problem
	Error                 *Problem
}

// A Style is a style block of a component.
type Style struct {
	Code string
	// Path is the file that it was read from.
	Path string
	// Module says that its class names are local.
	Module bool
}

// A Problem is a compiler's error or warning.
type Problem struct {
	Message      string
	Help         string
	File         string
	Line, Column int // from 1, or 0 if unknown
	// Missing is the packages to install, if that is the problem.
	Missing string
}

// A Runner compiles the files of one project. It is safe for concurrent use.
type Runner struct {
	dir string

	mu      sync.Mutex
	child   *child
	configs map[string]time.Time // when each was last changed
	failed  bool
}

// NewRunner returns a Runner for the project in dir. It starts nothing yet. The caller must close it.
func NewRunner(dir string) *Runner { return &Runner{dir: dir} }

// Run compiles one file. An error means that Node failed, not the file.
func (r *Runner) Run(ctx context.Context, request Request) (Reply, error) {
	c, err := r.start()
	if err != nil {
		return Reply{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, MaxWait)
	defer cancel()
	reply, err := c.call(ctx, request)
	if errors.Is(err, context.DeadlineExceeded) {
		err = diag.Errorf("compiling %s took longer than the limit of %s", diag.DisplayPath(request.Path), MaxWait).
			WithHelp("look for a plugin or a configuration file that never finishes")
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.failed = r.failed || err != nil || reply.Error != nil && reply.Error.Line == 0
	for _, file := range slices.Concat(reply.Configs, []string{request.Config}) {
		if _, known := r.configs[file]; !known && r.configs != nil && layout.Ext(file) != ".css" {
			r.configs[file] = modified(file)
		}
	}
	return reply, err
}

func (r *Runner) start() (*child, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.child != nil {
		return r.child, nil
	}
	c, err := startChild(r.dir)
	r.child, r.configs, r.failed = c, map[string]time.Time{}, false
	return c, err
}

// Refresh ends the child if it may hold stale code, since Node loads a module,
// or fails to, only once. It is for the time between builds.
func (r *Runner) Refresh() {
	r.mu.Lock()
	stale := r.failed
	for file, then := range r.configs {
		stale = stale || !modified(file).Equal(then)
	}
	r.mu.Unlock()
	if stale {
		r.Close()
	}
}

// Close ends the child, if one is running.
func (r *Runner) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.child != nil {
		r.child.process.Kill()
	}
	r.child, r.configs = nil, nil
}

func modified(file string) time.Time {
	info, err := os.Stat(file)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
