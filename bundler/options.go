package bundler

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/layout"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
)

// Options adjust a build. The zero value is what `mcpapp bundle` does by default.
// Relative paths start from the working directory.
type Options struct {
	// Root is the folder that "/" means, and that holds public/ and the .env files.
	// By default the entry's folder is tried, and then each above it in the project.
	Root string
	// Define replaces each global name, such as __VERSION__, with JSON or another name.
	Define map[string]string
	// Alias replaces the start of an import with a package, or a path that is absolute or starts with a dot.
	Alias map[string]string
	// AllowOrigins lists the origins that a page may load from, such as https://*.example.com.
	AllowOrigins []string
	// Lenient lets a page keep loads that no build should, for a linter to judge:
	// those from any origin, and a script's of a local URL.
	Lenient bool

	// NoMinify leaves scripts, styles and SVG readable.
	NoMinify bool
	// MinifyHTML also minifies the markup, which collapses white space that CSS may have made visible.
	MinifyHTML bool
	// SourceMaps lets [Result.Locate] see into compiled code.
	SourceMaps bool
	// Analyze fills in [Result.Parts].
	Analyze bool
}

// normalized checks o, and returns a copy whose paths are absolute.
func (o Options) normalized() (Options, error) {
	if o.Root != "" {
		root, err := filepath.Abs(o.Root)
		if info, statErr := os.Stat(root); err != nil || statErr != nil || !info.IsDir() {
			return o, diag.Errorf("the root %s is not a folder", o.Root).WithHelp(`name the folder that "/" stands for in the page's URLs`)
		}
		o.Root = layout.Real(root)
	}
	for _, origin := range o.AllowOrigins {
		if source, err := csp.ParseSource(origin); err != nil || !source.IsOrigin() {
			return o, diag.Errorf("%q is not an origin", origin).WithHelp("write it as https://cdn.example.com or https://*.example.com")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.Define)) {
		if result := api.Transform("", api.TransformOptions{Define: map[string]string{name: o.Define[name]}}); len(result.Errors) > 0 {
			return o, diag.Errorf("cannot define %s as %s", name, o.Define[name]).
				WithHelp(`define a name as JSON or as another name; a string needs quotes that the shell keeps: 'VERSION="1.2"'`)
		}
	}
	var err error
	o.Alias, err = absoluteAliases(o.Alias)
	return o, err
}

func absoluteAliases(aliases map[string]string) (map[string]string, error) {
	absolute := map[string]string{}
	for _, from := range slices.Sorted(maps.Keys(aliases)) {
		to := aliases[from]
		if from == "" || to == "" || strings.HasPrefix(from, ".") || strings.HasPrefix(from, "/") {
			return nil, diag.Errorf("cannot alias %q to %q", from, to).WithHelp("alias a name to a path or a package, as in @=./src")
		}
		if _, err := os.Stat(to); err == nil || strings.HasPrefix(to, ".") {
			if to, err = filepath.Abs(to); err != nil {
				return nil, err
			}
		}
		absolute[strings.TrimSuffix(from, "/")] = to
	}
	return absolute, nil
}
