package session

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
	"mcpapp/internal/web/csp"
)

// A ViewRequest names a view, by URI or as [State] lists it, and the host to frame it.
type ViewRequest struct {
	View string `json:"view"`
	Host string `json:"host"`
}

// A View is what the page mounts.
type View struct {
	Frame  sandbox.Frame `json:"frame"`
	Border bool          `json:"border"`
}

// View returns a view in its frame. The declarations are always the server's, read
// only from where a host reads them. The HTML is the project's own if it has that
// view, since the server may hold an older build.
func (s *Session) View(ctx context.Context, request ViewRequest) (View, error) {
	host, err := profile.Lookup(request.Host)
	if err != nil {
		return View{}, err
	}
	html, ui, err := s.snapshot().standAlone(request.View)
	var served protocol.Resource
	if html == "" && err == nil {
		served, err = s.served(ctx, request.View, host)
		html, ui = served.Body, protocol.ParseUI(served.Meta)
	}
	if err != nil {
		return View{}, err
	}
	ui = host.Read(ui)
	frame := s.config.Sandbox.Frame(host, served.MIMEType, html, ui)
	return View{Frame: frame, Border: ui.PrefersBorder != nil && *ui.PrefersBorder}, nil
}

// projectView returns one of the project's views. Its file still names it once it has been given a URI.
func (now snapshot) projectView(name string) (view project.View, ok bool) {
	i := slices.IndexFunc(now.project.Views, func(view project.View) bool { return view.Name() == name || view.File() == name })
	if i < 0 {
		return view, false
	}
	return now.project.Views[i], true
}

// standAlone returns one of the project's views that no tool shows. With no server to
// declare its origins, the project's word is taken for them. For any other name html is "".
func (now snapshot) standAlone(name string) (html string, ui protocol.UI, err error) {
	view, ok := now.projectView(name)
	if !ok || now.catalog.shows(name) {
		return "", ui, nil
	}
	i := slices.IndexFunc(now.built, func(built *views.View) bool { return built.Name() == view.Name() || built.Out == view.Out })
	if i < 0 {
		return "", ui, diag.Errorf("%s has not been built", name).WithHelp("mend the build, and it will appear")
	}
	if origins := now.project.Bundle.AllowOrigins; len(origins) > 0 {
		ui.CSP = &csp.Domains{Connect: origins, Resource: origins, Frame: origins, BaseURI: origins}
	}
	return now.built[i].HTML, ui, nil
}

func (s *Session) served(ctx context.Context, uri string, host *profile.Host) (resource protocol.Resource, err error) {
	now, err := s.settled(ctx)
	if err != nil {
		return resource, err
	}
	if resource, err = s.resource(ctx, now, reading{uri, host.UserAgent}); err != nil {
		return resource, err
	}
	if built := now.lastServer().SourceOf(uri, now.built); built != nil {
		resource.Body = built.HTML
	}
	switch {
	case resource.MIMEType == protocol.OpenAIMIMEType && !host.OpenAI:
		err = diag.Errorf("%s does not render %s, since its MIME type %s is for hosts that have window.openai", host.Title, uri, resource.MIMEType).
			WithHelp("choose ChatGPT as the host to see it; Problems says how to make it work in the others")
	case !host.Renders(resource.MIMEType):
		err = diag.Errorf("a host does not render %s, since its MIME type is %q", uri, resource.MIMEType).
			WithHelp("set mimeType on the content item to exactly %s", protocol.MIMEType)
	case strings.TrimSpace(resource.Body) == "":
		err = diag.Errorf("%s is empty", uri).WithHelp(`give the content item the view's HTML as "text"`)
	}
	return resource, err
}

// resource reads a view from the server. An earlier read will do if only its
// declarations are needed, or if the server has stopped.
func (s *Session) resource(ctx context.Context, now snapshot, of reading) (protocol.Resource, error) {
	uri := of.uri
	if !strings.HasPrefix(uri, protocol.Scheme) {
		return protocol.Resource{}, diag.Errorf("a host does not render %q, since it does not start with %s", uri, protocol.Scheme).
			WithHelp("give the resource a %s URI, and name that in the tool's _meta.ui.resourceUri", protocol.Scheme)
	}
	server, err := now.runningServer()
	last, wasRead := now.connection.lastRead(of)
	if !wasRead && err != nil {
		last, wasRead = now.connection.lastRead(reading{uri: uri})
	}
	if wasRead && (err != nil || now.lastServer().SourceOf(uri, now.built) != nil) {
		return last, nil
	} else if err != nil {
		return last, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	served, err := server.ReadView(client.WithUserAgent(ctx, of.agent), uri, now.built)
	if err != nil {
		return last, diag.Errorf("cannot read %s: %w", uri, err).WithHelp("register a resource with exactly that URI")
	}
	now.connection.remember(of, served.Resource)
	if wasRead && !reflect.DeepEqual(last, served.Resource) {
		s.update(func(now *snapshot) { now.rereads++ })
	}
	return served.Resource, nil
}
