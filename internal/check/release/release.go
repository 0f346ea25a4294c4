// Package release saves a release of an app, and tries an old release's views with the new
// server. Hosts cache a view by its URI, so old views go on running after each deployment.
package release

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
)

// A Comparison is an old release beside the app that is being linted.
type Comparison struct {
	Old *Snapshot
	// New is the snapshot of Known, so that both pages have had the same keys taken out.
	New   *Snapshot
	Known *facts.App
	// Driver is nil if there is no browser.
	Driver *driver.Driver
	// Options have the new server, and say how views are run.
	Options explore.Options
}

// Compare returns the facts about the old release. Its views write nothing, whatever the server's policy allows.
func Compare(ctx context.Context, c Comparison) (*facts.Release, error) {
	c.Options.Server, c.Options.Hosts = c.Options.Server.WithoutWrites(), c.Options.Hosts[:1]
	old := new(facts.Release)
	for _, raw := range c.Old.Tools {
		old.Tools = append(old.Tools, &facts.Tool{Tool: protocol.ParseTool(raw)})
	}
	pictures := &painter{driver: c.Driver, options: c.Options, prefixes: explore.FilePrefixes{}}
	defer pictures.close()
	for _, saved := range c.Old.Views {
		c.Options.Progress("the old " + saved.URI)
		view := c.oldView(saved, old)
		old.Views = append(old.Views, view)
		var err error
		if view.Gone, err = c.whyGone(ctx, saved); err != nil {
			return nil, err
		}
		// With the same page and tools, the run of the new view has been a run of the old one.
		if slices.ContainsFunc(c.New.Views, saved.samePage) && c.sameTools(old) {
			continue
		}
		if err := c.try(ctx, old, view, pictures); err != nil {
			return nil, fmt.Errorf("trying the old %s: %w", saved.URI, err)
		}
	}
	return old, nil
}

func (v SavedView) samePage(other SavedView) bool { return v.HTML == other.HTML }

// oldView returns a saved view, with the new server's calls of the tools that named it.
func (c Comparison) oldView(saved SavedView, old *facts.Release) *facts.OldView {
	view := &facts.OldView{View: gather.ViewOf(saved.URI, saved.HTML, saved.Meta)}
	for _, was := range old.Tools {
		if tool := c.Known.Tool(was.Name); tool != nil && was.ResourceURI() == saved.URI && was.VisibleTo(protocol.Model) {
			view.Tools = append(view.Tools, tool)
			view.Calls = append(view.Calls, goodCalls(tool)...)
		}
	}
	view.Replaced = slices.ContainsFunc(c.New.Views, func(now SavedView) bool { return now.URI == saved.URI && !now.samePage(saved) })
	return view
}

// goodCalls returns a tool's good calls, those of scenarios and samples too.
func goodCalls(tool *facts.Tool) []*facts.Call {
	calls := tool.Calls
	if tool.Renders() {
		calls = tool.View.Calls
	}
	return slices.DeleteFunc(slices.Clone(calls), func(call *facts.Call) bool { return call.Tool != tool || !call.Good() })
}

// whyGone asks the new server for an old view, and says why a host could not use the answer.
func (c Comparison) whyGone(ctx context.Context, saved SavedView) (string, error) {
	// What is wrong with a URI that a tool still names is for the rules on the new release.
	if slices.ContainsFunc(c.Known.Tools, func(tool *facts.Tool) bool { return tool.View != nil && tool.View.URI == saved.URI }) {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(ctx, c.Options.Timeout)
	defer cancel()
	served, err := c.Options.Server.ReadView(ctx, saved.URI, nil)
	switch _, unreadable := errors.AsType[app.UnreadableError](err); {
	case unreadable:
		return err.Error(), nil
	case err != nil:
		return "", err
	case strings.TrimSpace(served.Body) == "":
		return "it is now empty", nil
	case saved.MIMEType == protocol.MIMEType && served.MIMEType != protocol.MIMEType:
		return "its MIME type is now " + protocol.Brief(served.MIMEType), nil
	}
	return "", nil
}

// sameTools reports whether each old tool still has its schemas and its audience.
func (c Comparison) sameTools(old *facts.Release) bool {
	return !slices.ContainsFunc(old.Tools, func(was *facts.Tool) bool {
		now := c.Known.Tool(was.Name)
		return now == nil || !sameJSON(was.InputSchema, now.InputSchema) || !sameJSON(was.OutputSchema, now.OutputSchema) ||
			was.VisibleTo(protocol.App) != now.VisibleTo(protocol.App)
	})
}

func sameJSON(a, b json.RawMessage) bool {
	return reflect.DeepEqual(protocol.As[any](a), protocol.As[any](b))
}

// try runs an old view with the new server, and finds what it has lost and how it differs from the new view.
func (c Comparison) try(ctx context.Context, old *facts.Release, view *facts.OldView, pictures *painter) (err error) {
	if c.Driver != nil {
		if view.Runs, err = c.run(ctx, &facts.App{Server: c.Known.Server, Tools: c.Known.Tools, Views: []*facts.View{view.View}}, c.Options.Server); err != nil {
			return err
		}
	}
	for _, was := range old.Tools {
		if now := c.Known.Tool(was.Name); now != nil && view.Uses(now) {
			for _, lost := range lostFields(was.Tool, now.Tool, answersTo(view, now)) {
				if lost.Shown, err = pictures.shows(ctx, view, lost); err != nil {
					return err
				}
				view.Losses = append(view.Losses, lost.Loss)
			}
		}
	}
	if c.Driver == nil {
		return nil
	}
	if view.Before, err = c.runAsBefore(ctx, old, view); err != nil {
		return err
	}
	return c.findRestyles(ctx, view, pictures)
}

// run explores the one view of an app, as it is and with no variation.
func (c Comparison) run(ctx context.Context, known *facts.App, server *app.Server) ([]*record.Run, error) {
	options := c.Options
	options.Server, options.Old, options.Variations = server, true, []record.Variation{}
	runs, err := explore.Run(ctx, c.Driver, known, options)
	return runs[known.Views[0]], err
}

// runAsBefore runs an old view on samples of what the old server sent, to show the faults that it had already.
func (c Comparison) runAsBefore(ctx context.Context, old *facts.Release, view *facts.OldView) (*facts.App, error) {
	before := &facts.App{Server: new(facts.Server), Tools: old.Tools, Views: []*facts.View{new(*view.View)}}
	then := before.Views[0]
	then.Tools, then.Calls = nil, nil
	var declared []protocol.Tool
	for _, was := range old.Tools {
		declared = append(declared, was.Tool)
		if i := slices.IndexFunc(view.Calls, func(call *facts.Call) bool { return call.Tool.Name == was.Name }); i >= 0 {
			then.Tools = append(then.Tools, was)
			if result, err := sample.Result(was.Tool, view.Calls[i].Arguments); err == nil {
				then.Calls = append(then.Calls, &facts.Call{Tool: was, Arguments: view.Calls[i].Arguments, Result: result, Source: record.FromSample})
			}
		}
	}
	c.Options.Album = nil // no finding is told by these runs
	var err error
	then.Runs, err = c.run(ctx, before, app.Declared(declared))
	return before, err
}

// findRestyles compares an old view with each page that has taken its place.
func (c Comparison) findRestyles(ctx context.Context, view *facts.OldView, pictures *painter) error {
	for _, call := range view.Calls {
		now := call.Tool.View
		isKnown := func(r facts.Restyle) bool { return r.View == now }
		isSame := func(saved SavedView) bool { return saved.URI == now.URI && saved.HTML == view.HTML }
		if now == nil || now.Page == nil || slices.ContainsFunc(view.Restyles, isKnown) || slices.ContainsFunc(c.New.Views, isSame) {
			continue
		}
		restyle, err := pictures.compare(ctx, view.View, now, call)
		if err != nil {
			return err
		}
		if restyle != nil {
			view.Restyles = append(view.Restyles, *restyle)
		}
	}
	return nil
}

// answersTo returns the data that the new server gave for a tool, to lint or to an old view.
func answersTo(view *facts.OldView, tool *facts.Tool) (answers []json.RawMessage) {
	for _, call := range goodCalls(tool) {
		answers = append(answers, call.Result.StructuredContent)
	}
	for _, run := range view.Runs {
		for _, step := range run.Steps {
			for _, e := range step.Exchanges {
				if result, err := protocol.ParseResult(e.Answer); e.Name == tool.Name && err == nil && !result.IsError {
					answers = append(answers, result.StructuredContent)
				}
			}
		}
	}
	return answers
}
