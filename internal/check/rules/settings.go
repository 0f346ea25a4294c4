package rules

import (
	"maps"
	"path/filepath"
	"slices"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/project"
)

// off is the severity that turns a rule off.
const off = "off"

// Settings say which hosts and rules a check is for. The zero value is the default.
type Settings struct {
	hosts      []*profile.Host
	directory  *directory.Directory
	severities map[string]string
	ignored    []project.Ignore
}

// NewSettings reads the lint section of a project. Any hostNames replace its hosts.
func NewSettings(p *project.Project, hostNames []string) (Settings, error) {
	s := Settings{severities: p.Lint.Rules, ignored: slices.Clone(p.Lint.Ignore)}
	for _, name := range slices.Sorted(maps.Keys(s.severities)) {
		if _, err := Lookup(name); err != nil {
			return s, diag.Errorf("%w", err).At(p.Place("lint", "rules", name))
		}
	}
	for i, ignore := range s.ignored {
		if _, err := Lookup(ignore.Rule); err != nil {
			return s, diag.Errorf("%w", err).At(p.Place("lint", "ignore", i, "rule"))
		}
		if file := ignore.File; file != "" {
			if !filepath.IsAbs(file) {
				file = filepath.Join(p.Dir, file)
			}
			s.ignored[i].File = diag.DisplayPath(file)
		}
	}
	if len(hostNames) == 0 {
		hostNames = p.Lint.Hosts
	}
	var err error
	if len(hostNames) > 0 {
		s.hosts, err = profile.Select(hostNames)
	}
	return s, err
}

// For returns the same settings for other hosts.
func (s Settings) For(profiles ...*profile.Host) Settings {
	s.hosts = profiles
	return s
}

// Submitting returns the same settings for an app that is to be listed in a directory, and so must work in its host.
// That host takes the place of the default, and is added to any that were chosen.
func (s Settings) Submitting(d *directory.Directory) Settings {
	chosen := s.hosts
	s.directory, s.hosts = d, profile.Where(func(host *profile.Host) bool { return host == d.Host() || slices.Contains(chosen, host) })
	return s
}

// Directory returns the one that the app is to be listed in, or nil.
func (s Settings) Directory() *directory.Directory { return s.directory }

// Hosts returns the chosen hosts. There is at least one.
func (s Settings) Hosts() []*profile.Host {
	if len(s.hosts) == 0 {
		return []*profile.Host{profile.Default()}
	}
	return s.hosts
}

// Enabled returns the rules that are not turned off.
func (s Settings) Enabled() []*Rule { return slices.DeleteFunc(All(), s.isOff) }

func (s Settings) isOff(rule *Rule) bool { return s.severities[rule.Name] == off }

func (s Settings) regrade(d diag.Diagnostic) diag.Diagnostic {
	if severity, ok := s.severities[d.Rule]; ok {
		d.Severity = diag.Severity(severity)
	}
	return d
}

// ignores reports whether an entry of the ignore list covers d. A finding about a
// view is also about its file and its tools.
func (s Settings) ignores(d diag.Diagnostic, view *facts.View) bool {
	tools, files := []string{d.Tool}, []string{d.File}
	if view != nil {
		files = append(files, view.File)
		for _, tool := range view.Tools {
			if d.Tool == "" {
				tools = append(tools, tool.Name)
			}
		}
	}
	matches := func(wanted string, actual ...string) bool { return wanted == "" || slices.Contains(actual, wanted) }
	return slices.ContainsFunc(s.ignored, func(ignore project.Ignore) bool {
		return ignore.Rule == d.Rule && matches(ignore.Tool, tools...) &&
			matches(ignore.Resource, d.Resource) && matches(ignore.File, files...)
	})
}
