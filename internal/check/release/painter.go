package release

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"path/filepath"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/driver"
)

// A painter draws views in one tab, so that two pictures differ only by what was mounted.
type painter struct {
	driver   *driver.Driver // nil if there is no browser
	options  explore.Options
	tab      *driver.Tab
	prefixes explore.FilePrefixes
}

// A scene is the first screen of a view.
type scene struct {
	view   *facts.View
	call   *facts.Call
	result json.RawMessage
	theme  string
}

func (p *painter) close() { p.tab.Close() }

// shows reports whether an old view looks different once a lost field is put back in its result.
func (p *painter) shows(ctx context.Context, view *facts.OldView, lost lostField) (bool, error) {
	i := slices.IndexFunc(view.Calls, func(call *facts.Call) bool { return call.Tool.Name == lost.Tool })
	if i < 0 || p.driver == nil {
		return false, nil
	}
	call := view.Calls[i]
	d, err := p.contrast(ctx, scene{view.View, call, call.Result.Raw, "light"}, scene{view.View, call, lost.restore(call.Result.Raw), "light"})
	return d != nil, err
}

// compare returns how two views differ with one result, in the first theme in which they do, or nil.
func (p *painter) compare(ctx context.Context, old, now *facts.View, call *facts.Call) (*facts.Restyle, error) {
	for _, theme := range []string{"light", "dark"} {
		d, err := p.contrast(ctx, scene{old, call, call.Result.Raw, theme}, scene{now, call, call.Result.Raw, theme})
		if err != nil {
			return nil, err
		}
		if d != nil {
			restyle := &facts.Restyle{
				View: now, Tool: call.Tool.Name, Theme: theme, Share: d.share(),
				OldHeight: d.before.Bounds().Dy(), NewHeight: d.after.Bounds().Dy(),
			}
			restyle.Pictures, err = p.save(call.Tool.Name, d)
			restyle.Saved = restyle.Pictures != nil && p.options.Album.Folder != ""
			return restyle, err
		}
	}
	return nil, nil
}

// contrast returns the difference between two scenes, or nil. If there is one, each is drawn again,
// to leave out what differs from one mounting to the next: a clock, an animation, a random choice.
func (p *painter) contrast(ctx context.Context, before, after scene) (d *difference, _ error) {
	const maxTakes = 3
	var pictures [2][]image.Image
	for range maxTakes {
		for i, s := range []scene{before, after} {
			picture, err := p.draw(ctx, s)
			if picture == nil {
				return nil, err
			}
			pictures[i] = append(pictures[i], picture)
		}
		if d = differenceOf(pictures[0], pictures[1]); d == nil {
			break
		}
	}
	return d, nil
}

// draw returns nil if the view broke down before it could be drawn.
func (p *painter) draw(ctx context.Context, s scene) (picture image.Image, err error) {
	if p.tab == nil || p.tab.Lost() {
		p.tab.Close()
		if p.tab, err = p.driver.OpenTab(ctx); err != nil {
			return nil, err
		}
	}
	_, err = p.tab.Mount(ctx, driver.MountOptions{
		HTML: s.view.HTML, MIMEType: s.view.MIMEType(), UI: s.view.UIIn(p.options.Hosts[0]), Host: p.options.Hosts[0], Theme: s.theme,
		Tools: p.options.Server.Tools(), Tool: s.call.Tool.Tool, Arguments: s.call.Arguments, Result: s.result,
		Answer: p.answer, LooksUnfinished: rules.LooksUnfinished, Offline: p.options.Offline, Timeout: p.options.Timeout,
	}, func(encoded []byte, _ bool) (file string, err error) {
		picture, err = png.Decode(bytes.NewReader(encoded))
		return "", err
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

func (p *painter) answer(ctx context.Context, r driver.Request) driver.Answer {
	ctx, cancel := context.WithTimeout(ctx, p.options.Timeout)
	defer cancel()
	reply, err := p.options.Server.Answer(ctx, app.Request{Method: r.Method, Params: r.Params, From: app.LoadingView})
	if err != nil {
		return driver.Answer{Withheld: &diag.Obstacle{Reason: err.Error()}}
	}
	return driver.Answer{Result: reply.Result}
}

// save gives the pictures of a difference to the album, if there is one, and returns their files.
func (p *painter) save(tool string, d *difference) (files []string, err error) {
	if p.options.Album == nil {
		return nil, nil
	}
	name := p.prefixes.Claim(tool)
	for i, picture := range []image.Image{d.before, d.after, d.picture()} {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, picture); err != nil {
			return nil, err
		}
		file, err := p.options.Album.Save(name+"-release-"+[]string{"before", "after", "difference"}[i], encoded.Bytes())
		if err != nil {
			return nil, err
		}
		files = append(files, filepath.ToSlash(file))
	}
	return files, nil
}
