package release

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
	"mcpapp/internal/sys/atomicfile"
	"mcpapp/internal/sys/textfile"
)

const (
	format = "mcpapp-snapshot"
	// version goes up only with a change that an older mcpapp would misread.
	version = 1
	// maxBytes bounds the file that is read.
	maxBytes = 256 << 20
)

// A Snapshot is what a host may keep of a release: its tools and their views. It has no results,
// no address and no date, so the same release always gives the same file.
type Snapshot struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Tools   []json.RawMessage `json:"tools"`
	Views   []SavedView       `json:"views"`
}

// A SavedView is a view as the server gave it.
type SavedView struct {
	URI      string          `json:"uri"`
	MIMEType string          `json:"mimeType"`
	Meta     protocol.Object `json:"_meta,omitempty"`
	HTML     string          `json:"html"`
}

// Take returns the snapshot of an app, without any key that its server was given.
func Take(known *facts.App, server *project.Server) *Snapshot {
	s := &Snapshot{Format: format, Version: version, Tools: []json.RawMessage{}, Views: []SavedView{}}
	for _, tool := range known.Tools {
		s.Tools = append(s.Tools, tool.Raw)
	}
	for _, view := range known.Views {
		if view.Resource == nil || view.Resource.Content == nil || view.HTML == "" {
			continue
		}
		saved := SavedView{view.URI, view.Resource.Content.MIMEType, view.Resource.Content.Meta, view.HTML}
		if listing := view.Resource.Listing; saved.Meta == nil && listing != nil {
			saved.Meta = listing.Meta
		}
		s.Views = append(s.Views, saved)
	}
	return protocol.As[*Snapshot](app.WithoutKeys(server, s.encode()))
}

func (s *Snapshot) encode() []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(s) // it holds only strings and JSON that was read
	return text.Bytes()
}

// Save writes the snapshot to a file.
func (s *Snapshot) Save(path string) error {
	data := s.encode()
	if len(data) > maxBytes {
		return errTooLarge(path)
	}
	return atomicfile.Write(path, data)
}

// CheckDestination fails if saving at path would destroy something that is no snapshot.
func CheckDestination(path string) error {
	const head = 200
	text, _ := readStart(path, head) // Save reports a path that cannot be used
	if len(text) > 0 && !bytes.Contains(bytes.ReplaceAll(text, []byte{0}, nil), []byte(format)) {
		return diag.Errorf("--snapshot would overwrite %s, which is no snapshot", diag.DisplayPath(path)).
			WithHelp("name another file, or delete that one first")
	}
	return nil
}

func readStart(path string, size int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

func errTooLarge(path string) error {
	return diag.Errorf("the snapshot %s is over the limit of %d MiB", diag.DisplayPath(path), maxBytes>>20).
		WithHelp("give --against the URL of the released server")
}

const retakeHelp = "save it again from the released version, with `mcpapp lint --snapshot FILE`"

// Load reads a file that [Snapshot.Save] wrote.
func Load(path string) (*Snapshot, error) {
	name := diag.DisplayPath(path)
	data, err := readStart(path, maxBytes+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, diag.Errorf("there is no snapshot at %s", name).
			WithHelp("save one with `mcpapp lint --snapshot FILE`, or give the released server's URL, starting with https://")
	case err != nil:
		return nil, diag.Errorf("cannot read the snapshot %s: %w", name, cmp.Or(errors.Unwrap(err), err)).WithHelp("name a file that you can read")
	case len(data) > maxBytes:
		return nil, errTooLarge(path)
	}
	text, err := textfile.Decode(path, data)
	if err != nil {
		return nil, diag.Errorf("%s is no snapshot: %w", name, err).WithHelp(retakeHelp)
	}
	// The version is read alone first, since a newer file may differ in all else.
	var top protocol.Object
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &top)); ok {
		at := max(int(syntax.Offset)-1, 0)
		return nil, diag.Errorf("the snapshot is damaged: %w", syntax).At(diag.NewSource(name, text).Place(at, at)).WithHelp(retakeHelp)
	}
	if top.Text("format") != format {
		return nil, diag.Errorf("%s is no snapshot: it lacks %q: %q", name, "format", format).WithHelp(retakeHelp)
	}
	if found := protocol.As[int](top["version"]); found > version {
		return nil, diag.Errorf("the snapshot %s has version %d, and this mcpapp reads only version %d", name, found, version).
			WithHelp("update mcpapp")
	}
	s := new(Snapshot)
	if err = json.Unmarshal([]byte(text), s); err == nil {
		err = s.check()
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be of type %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return nil, diag.Errorf("the snapshot %s is damaged: %w", name, err).WithHelp(retakeHelp)
	}
	return s, nil
}

func (s *Snapshot) check() error {
	if s.Version != version || s.Tools == nil || s.Views == nil {
		return errors.New(`it lacks "version", "tools" or "views"`)
	}
	if len(s.Views) > gather.MaxViews {
		return fmt.Errorf("it has more than %d views", gather.MaxViews)
	}
	for i, tool := range s.Tools {
		if protocol.ParseTool(tool).Name == "" {
			return fmt.Errorf("tool number %d has no name", i+1)
		}
	}
	for i, view := range s.Views {
		if !strings.HasPrefix(view.URI, protocol.Scheme) || view.HTML == "" {
			return fmt.Errorf(`view number %d lacks its "uri" or its "html"`, i+1)
		}
	}
	return nil
}

// Fetch takes the snapshot of a live server. It only lists and reads.
func Fetch(ctx context.Context, live *project.Server, timeout time.Duration) (*Snapshot, error) {
	server, err := app.Connect(ctx, live, app.Options{StartTimeout: timeout})
	if err != nil {
		return nil, err
	}
	defer server.Close()
	known, err := gather.Declarations(ctx, gather.Input{Project: &project.Project{Server: live}, Server: server, Timeout: timeout})
	if err != nil {
		return nil, err
	}
	return Take(known, live), nil
}
