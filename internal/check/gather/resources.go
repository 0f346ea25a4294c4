package gather

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
)

// view returns the view of a URI, adding it on first mention.
func (g *gatherer) view(uri string) *facts.View {
	if g.byURI[uri] == nil {
		g.byURI[uri] = &facts.View{URI: uri}
		g.app.Views = append(g.app.Views, g.byURI[uri])
	}
	return g.byURI[uri]
}

// readViews asks the server for each view that it has not been asked for.
func (g *gatherer) readViews(ctx context.Context) error {
	if err := checkViewCount(len(g.app.Views)); err != nil {
		return err
	}
	listed := map[string]*protocol.Resource{}
	var alternatives []string
	for i, resource := range g.listing {
		listed[resource.URI] = &g.listing[i]
		if strings.HasPrefix(resource.URI, protocol.Scheme) {
			alternatives = append(alternatives, resource.URI)
		}
	}
	reading, ctx := errgroup.WithContext(ctx)
	reading.SetLimit(inFlight)
	for _, view := range g.app.Views {
		if view.Resource != nil {
			continue
		}
		view.Resource = &facts.Resource{Listing: listed[view.URI], Alternatives: alternatives}
		if strings.HasPrefix(view.URI, protocol.Scheme) {
			g.Progress("reading " + view.URI)
			reading.Go(func() error { return g.read(ctx, view) })
		}
	}
	return reading.Wait()
}

// read keeps the whole answer, since a declaration may have strayed anywhere in it.
func (g *gatherer) read(ctx context.Context, view *facts.View) error {
	raw, err := within(ctx, g.Timeout, func(ctx context.Context) (json.RawMessage, error) {
		return g.Client.Call(ctx, "resources/read", map[string]string{"uri": view.URI})
	})
	resource := view.Resource
	if isRefusal(err) {
		resource.Unreadable = "the server answered " + brief(err.Error())
		return nil
	} else if err != nil {
		return err
	}
	answer := protocol.As[protocol.Object](raw)
	items := protocol.As[[]json.RawMessage](answer["contents"])
	if len(items) == 0 {
		resource.Unreadable = `the answer has no item in an array named "contents"`
		return nil
	}
	content, err := protocol.ParseResource(items[0])
	if err != nil {
		resource.Unreadable = err.Error()
		return nil
	}
	resource.Content, resource.Misplaced = &content, misplacedInRead(answer, items[0], content, resource.Listing)
	view.HTML = usable(content.Body)
	return nil
}

// usable returns a view's HTML, or "" if there is nothing to it.
func usable(html string) string {
	html = strings.TrimPrefix(html, "\uFEFF")
	if strings.TrimSpace(html) == "" {
		return ""
	}
	return html
}

// brief returns the start of a server's own words, in quotes and on one line.
func brief(text string) string {
	const limit = 160
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(runes) > limit {
		runes = append(runes[:limit], '…')
	}
	return `"` + cmp.Or(string(runes), "…") + `"`
}
