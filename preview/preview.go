// Package preview serves a page that shows an MCP App as a strict host would,
// beside what that host gives its model, and reloads it as the app is edited.
package preview

import (
	"context"
	"errors"
	"net"
	"net/http"
	"reflect"
	"time"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/project"
	"mcpapp/preview/internal/demo"
	"mcpapp/preview/internal/session"
	"mcpapp/preview/internal/site"
)

// A Target says what to preview: HTML files, a URL, a command, or a project.
type Target = project.Target

// Options say what to preview and how. The callbacks may be nil.
type Options struct {
	Target Target
	// Demo previews a built-in app in place of Target.
	Demo bool
	// Port is the page's port on 127.0.0.1. Zero picks a free one.
	Port int
	// Host names the host profile that the page starts with. The default is the
	// project's first lint host, or else the specification's.
	Host string
	// Calls are made in order, and once, when the page first opens. Each is TOOL or TOOL=JSON.
	Calls []string

	// OnListening is given the page's address, which holds the secret that opens it.
	OnListening func(url string)
	// OnEvent is told of each build, and of each start or end of the server. For
	// one that went wrong, err says how. It may be called from any goroutine.
	OnEvent func(event string, err error)
}

// Run serves the preview until ctx ends, and then returns nil. By the time it
// returns, any server or build that it started is gone.
func Run(ctx context.Context, options Options) error {
	config, err := configure(options)
	if err != nil {
		return err
	}
	// The port comes first: a server that takes a minute to compile is a slow way to learn that it is taken.
	listener, err := listen(options.Port)
	if err != nil {
		return err
	}
	defer listener.Close()
	address := listener.Addr().String()
	if config.Sandbox, err = sandbox.StartSandbox("http://" + address); err != nil {
		return err
	}
	defer config.Sandbox.Close()

	live, err := session.Start(ctx, config)
	if err != nil {
		return err
	}
	defer live.Close()
	site, err := site.New(address, config.Sandbox.Origin(), live)
	if err != nil {
		return err
	}
	if options.OnListening != nil {
		options.OnListening(site.URL())
	}
	return serve(ctx, listener, site)
}

func configure(options Options) (config session.Config, err error) {
	config = session.Config{Host: options.Host, OnEvent: options.OnEvent}
	for _, text := range options.Calls {
		call, err := project.ParseCall(text)
		if err != nil {
			return config, err
		}
		config.Calls = append(config.Calls, call)
	}
	if !options.Demo {
		config.Load, config.NamesFiles = loader(options.Target), len(options.Target.Files) > 0 && options.Target.Config == ""
		return config, nil
	}
	if !reflect.ValueOf(options.Target).IsZero() {
		return config, diag.Errorf("--demo previews a built-in app, so it takes no target").
			WithHelp("leave out either --demo or the target")
	}
	app, err := demo.New()
	if err != nil {
		return config, err
	}
	config.InProcess = app.Server
	config.Load = func() (*project.Project, error) {
		return &project.Project{Server: new(project.Server), Scenarios: app.Scenarios}, nil
	}
	return config, nil
}

// loader keeps to the project file that it finds first. While that is missing, as it
// may be during a checkout, a search would find another project's and start its server.
func loader(target Target) func() (*project.Project, error) {
	return func() (*project.Project, error) {
		target = project.WithOwnFile(target)
		p, err := project.Resolve(target)
		if err == nil {
			target.Config = p.File
		}
		return p, err
	}
}

func listen(port int) (net.Listener, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err == nil {
		return listener, nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return nil, diag.Errorf("cannot listen on port %d: %w", port, err).
		WithHelp("choose another port with --port, or let --port 0 pick a free one")
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// Closing the server does not close the pages' sockets, which end with their requests' context.
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
