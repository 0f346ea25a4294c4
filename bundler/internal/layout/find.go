package layout

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/text/unicode/norm"

	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/diag"
)

// A Target is the file that a URL names.
type Target struct {
	Path     string
	Fragment string // with its "#", or empty
}

// Split takes a local URL apart. Its path comes back with forward slashes, still percent-encoded.
func Split(text string) (urlPath, query, fragment string) {
	if i := strings.IndexByte(text, '#'); i >= 0 {
		text, fragment = text[:i], text[i:]
	}
	urlPath, query, _ = strings.Cut(text, "?")
	return strings.ReplaceAll(urlPath, `\`, "/"), query, fragment
}

// Find returns the file that a local URL names in a file in dir. Where a
// browser would find none, it also tries public/, aliases and packages, as Vite does.
func (s *Site) Find(text, dir string) (Target, error) {
	if target, ok := s.Lookup(text, dir); ok {
		return target, nil
	}
	urlPath, _, fragment := Split(text)
	if strings.HasPrefix(strings.ToLower(urlPath), "file:") || strings.Index(urlPath, ":/") == 1 {
		return Target{}, diag.Errorf("%s names a place on one computer", text).WithHelp("copy the file into the project, and use a relative URL")
	}
	if file := s.resolve(decode(urlPath), dir); file != "" {
		return Target{file, fragment}, nil
	}
	candidates := s.candidates(decode(urlPath), dir)
	s.ledger.Depend(candidates...) // so that a watcher sees the file arrive
	expected := candidates[0]
	if strings.HasPrefix(urlPath, "/") {
		expected = candidates[1]
	}
	if _, err := os.Stat(expected); err != nil {
		return Target{}, ledger.Unreadable(expected, err)
	}
	return Target{}, diag.Errorf("%s is a folder", diag.DisplayPath(expected)).WithHelp("name a file in it")
}

// Lookup is the part of Find that a web server would do.
func (s *Site) Lookup(text, dir string) (Target, bool) {
	urlPath, _, fragment := Split(text)
	// File systems differ on whether an accent is stored joined to its letter.
	decoded := decode(urlPath)
	for _, spelling := range slices.Compact([]string{decoded, norm.NFC.String(decoded), norm.NFD.String(decoded), urlPath}) {
		for _, file := range s.candidates(spelling, dir) {
			if isFile(file) {
				return Target{Real(file), fragment}, true
			}
		}
	}
	return Target{}, false
}

// IsPublic reports whether a root-relative URL names a file or folder under public/.
func (s *Site) IsPublic(text string) bool {
	urlPath, _, _ := Split(text)
	if !strings.HasPrefix(urlPath, "/") || path.Clean(urlPath) == "/" {
		return false
	}
	for _, root := range s.Roots {
		if _, err := os.Stat(filepath.Join(root, "public", path.Clean(decode(urlPath)))); err == nil {
			return true
		}
	}
	return false
}

// Bases returns the folders that a URL may start from, in the order in which they are tried.
func (s *Site) Bases(urlPath, dir string) []string {
	if !strings.HasPrefix(urlPath, "/") {
		bases := []string{dir}
		for _, root := range s.Roots { // a built page has public/ merged into its root
			if within, err := filepath.Rel(root, s.Dir); err == nil && filepath.IsLocal(within) {
				bases = append(bases, filepath.Join(root, "public", within))
			}
		}
		return bases
	}
	var bases []string
	for _, root := range s.Roots {
		bases = append(bases, filepath.Join(root, "public"), root)
	}
	return bases
}

func (s *Site) candidates(urlPath, dir string) []string {
	if strings.HasPrefix(urlPath, "/") {
		urlPath = path.Clean(urlPath) // "/.." is "/"
	}
	files := s.Bases(urlPath, dir)
	for i, base := range files {
		files[i] = filepath.Join(base, urlPath)
	}
	return files
}

func decode(urlPath string) string {
	if decoded, err := url.PathUnescape(urlPath); err == nil {
		return decoded
	}
	return urlPath
}

// resolve treats a URL's path as an import: of a package, an alias, or a file
// whose extension is left out or is .js for .ts. It returns "" if there is none.
func (s *Site) resolve(urlPath, dir string) (file string) {
	type attempt struct{ specifier, dir string }
	attempts := []attempt{{"./" + urlPath, dir}, {urlPath, dir}, {strings.TrimPrefix(urlPath, "~"), dir}}
	if strings.HasPrefix(urlPath, "/") {
		attempts = nil
		for _, root := range s.Roots {
			attempts = append(attempts, attempt{"." + path.Clean(urlPath), root})
		}
	}
	api.Build(api.BuildOptions{
		AbsWorkingDir: s.Project(),
		Bundle:        true,
		Alias:         s.Alias,
		Tsconfig:      s.Tsconfig,
		Conditions:    []string{"style", "production"},
		MainFields:    []string{"style", "browser", "module", "main"},
		Plugins: []api.Plugin{{Name: "find", Setup: func(build api.PluginBuild) {
			build.OnStart(func() (api.OnStartResult, error) {
				for i := 0; i < len(attempts) && file == ""; i++ {
					found := build.Resolve(attempts[i].specifier, api.ResolveOptions{ResolveDir: attempts[i].dir, Kind: api.ResolveJSImportStatement})
					if isFile(found.Path) {
						file = found.Path
					}
				}
				return api.OnStartResult{}, nil
			})
		}}},
	})
	return file
}

// Specifier returns the specifier of a file for a module in dir.
func Specifier(dir, file string) string {
	path, err := filepath.Rel(dir, file)
	if err != nil { // on another drive
		return file
	}
	if path = filepath.ToSlash(path); !strings.HasPrefix(path, "../") {
		return "./" + path
	}
	return path
}
