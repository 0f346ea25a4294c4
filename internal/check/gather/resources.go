package gather

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
)

// view returns the view of a URI, adding it on first mention.
func (g *gatherer) view(uri string) *facts.View {
	if g.byURI[uri] == nil {
		g.byURI[uri] = &facts.View{URI: uri}
		g.known.Views = append(g.known.Views, g.byURI[uri])
	}
	return g.byURI[uri]
}

// readViews asks the server for each view that it has not been asked for.
func (g *gatherer) readViews(ctx context.Context) error {
	if err := checkViewCount(len(g.known.Views)); err != nil {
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
	for _, view := range g.known.Views {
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

func (g *gatherer) read(ctx context.Context, view *facts.View) error {
	served, err := within(ctx, g.Timeout, func(ctx context.Context) (app.Served, error) {
		return g.Server.ReadView(ctx, view.URI, g.Built)
	})
	resource := view.Resource
	if _, ok := errors.AsType[app.UnreadableError](err); ok {
		resource.Unreadable = err.Error()
		return nil
	} else if err != nil {
		return err
	}
	resource.Content, resource.Misplaced = &served.Resource, misplacedInRead(served, resource.Listing)
	if strings.TrimSpace(served.Body) != "" {
		view.HTML = served.Body
	}
	return nil
}
