package gather

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/client"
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
		view.Resource = &facts.Resource{Listing: listed[view.URI], Alternatives: alternatives, MetaByAgent: map[string]protocol.Object{}}
		if strings.HasPrefix(view.URI, protocol.Scheme) {
			g.Progress("reading " + view.URI)
			reading.Go(func() error { return g.read(ctx, view) })
		}
	}
	return reading.Wait()
}

// readAsHosts reads each view again with the User-Agent of each host that a server may answer in its own way.
func (g *gatherer) readAsHosts(ctx context.Context) {
	for _, host := range g.Hosts {
		for _, view := range g.known.Views {
			if host.UserAgent == "" || g.Project.Server.URL == "" || view.Resource.Content == nil {
				continue
			}
			served, err := g.readAgain(client.WithUserAgent(ctx, host.UserAgent), view.URI)
			if err != nil {
				headline, _, _ := strings.Cut(err.Error(), "\n")
				g.missed(facts.HostsContent, "", fmt.Sprintf("a view could not be read as %s: %s", host.UserAgent, headline))
				break
			}
			view.Resource.MetaByAgent[host.UserAgent] = served.Meta
		}
	}
}

// readTwins finds the tools that name a second build of their view for window.openai, as some frameworks make.
func (g *gatherer) readTwins(ctx context.Context) {
	for _, tool := range g.known.Tools {
		if uri := tool.Meta.Text(protocol.OutputTemplateKey); uri != "" && uri != tool.ResourceURI() {
			served, err := g.readAgain(ctx, uri)
			tool.HasOpenAITwin = err == nil && served.MIMEType == protocol.OpenAIMIMEType
		}
	}
}

// readAgain reads a resource for what it declares, and not to show it.
func (g *gatherer) readAgain(ctx context.Context, uri string) (app.Served, error) {
	return within(ctx, g.Timeout, func(ctx context.Context) (app.Served, error) { return g.Server.ReadView(ctx, uri, nil) })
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
