package rules_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	application "mcpapp/internal/app"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/explore"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/driver/drivertest"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/project"
)

// judge applies every rule, for hosts whose names are separated by spaces.
func judge(t *testing.T, known *facts.App, hosts string) rules.Verdict {
	t.Helper()
	return rules.Check(known, settingsFor(t, hosts))
}

// judgeExample applies every rule that needs no browser.
func judgeExample(t *testing.T, e rules.Example) rules.Verdict {
	t.Helper()
	settings := settingsFor(t, e.Host)
	if d, err := directory.Lookup(e.Submit); err == nil {
		settings = settings.Submitting(d)
	}
	return rules.Check(factsOf(t, e), settings)
}

func settingsFor(t *testing.T, hosts string) rules.Settings {
	t.Helper()
	settings, err := rules.NewSettings(new(project.Project), strings.Fields(hosts))
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

// factsOf learns what it can of an example with no browser and no other process.
func factsOf(t *testing.T, e rules.Example) *facts.App {
	t.Helper()
	if e.Source != "" {
		return checktest.Facts(t, built(t, e.Source))
	}
	if e.Issuer != "" {
		return checktest.Facts(t, checktest.ServeProtected(t, checktest.Script(t, e), authtest.Options{Issuer: e.Issuer}))
	}
	if e.Old != nil {
		return checktest.FactsAgainst(t, nil, e)
	}
	known := checktest.Facts(t, checktest.Serve(t, checktest.Script(t, e)))
	if e.Stdout != "" {
		known.Server = &facts.Server{Noise: e.Stdout, NoiseLines: 1}
	}
	return known
}

// built bundles a project that has one page and no server.
func built(t *testing.T, source string) gather.Input {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"mcpapp.json": `{"version": 1, "views": [{"entry": "index.html"}]}`, "index.html": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	p, err := project.Load(filepath.Join(dir, "mcpapp.json"))
	if err != nil {
		t.Fatal(err)
	}
	builder := application.NewBuilder(p, nil)
	defer builder.Close()
	views, err := builder.Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return gather.Input{Project: p, Built: views}
}

// factsInBrowser also runs a server's views, offline. It skips the test under -short.
func factsInBrowser(t *testing.T, script mcptest.Script, hosts string, variations ...record.Variation) *facts.App {
	t.Helper()
	return runViews(t, drivertest.Start(t), checktest.Serve(t, script), hosts, variations)
}

func runViews(t *testing.T, browser *driver.Driver, in gather.Input, hosts string, variations []record.Variation, calls ...project.Scenario) *facts.App {
	t.Helper()
	known := checktest.Facts(t, in, calls...)
	runs, err := explore.Run(t.Context(), browser, known, explore.Options{
		Server: in.Server, Hosts: settingsFor(t, hosts).Hosts(), Variations: variations, Offline: true, Timeout: 30 * time.Second, Progress: func(string) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, view := range known.Views {
		view.Runs = runs[view]
	}
	return known
}
