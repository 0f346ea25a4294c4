package packages

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"sync"
)

// An Index finds manifests, and reads each once. The zero value is ready, and safe for concurrent use.
type Index struct {
	nearest   sync.Map // a func() *Manifest, by folder
	installed sync.Map // a *Manifest, by the path of its folder in a node_modules
	files     sync.Map // the answers of FileAt
}

// Of returns the nearest manifest above a file.
func (x *Index) Of(file string) *Manifest { return x.in(filepath.Dir(file)) }

func (x *Index) in(dir string) *Manifest {
	read, isKnown := x.nearest.Load(dir)
	if !isKnown {
		read, _ = x.nearest.LoadOrStore(dir, sync.OnceValue(func() *Manifest { return x.read(dir) }))
	}
	return read.(func() *Manifest)()
}

func (x *Index) read(dir string) *Manifest {
	outer := new(Manifest)
	if parent := filepath.Dir(dir); parent != dir && filepath.Base(dir) != "node_modules" {
		outer = x.in(parent)
	}
	data, err := os.ReadFile(filepath.Join(dir, "package.json"))
	if err != nil {
		return outer
	}
	m := &Manifest{Dir: dir, outer: outer}
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), m) // esbuild reports bad syntax, and a field of another type counts as absent
	return m
}

// Installed returns the manifest of the package that a name means in dir, or nil if there is none.
func (x *Index) Installed(name, dir string) *Manifest {
	folder := filepath.Join(dir, "node_modules", name)
	if known, ok := x.installed.Load(folder); ok {
		return known.(*Manifest)
	}
	var m *Manifest
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		m = x.in(target)
	} else if parent := filepath.Dir(dir); parent != dir {
		m = x.Installed(name, parent)
	}
	x.installed.Store(folder, m)
	return m
}

var packageName = regexp.MustCompile(`^(@[\w.-]+/)?\w[\w.-]*`)

// Name returns the name of the package that a specifier starts with, or "".
func Name(specifier string) string { return packageName.FindString(specifier) }

// FileAt returns the JavaScript file that an import of path means. It returns "" where that takes
// more than adding an extension or "index", such as following a link or a manifest.
func (x *Index) FileAt(path string) string {
	file, isKnown := x.files.Load(path)
	if !isKnown {
		file, _ = x.files.LoadOrStore(path, fileAt(path))
	}
	return file.(string)
}

func fileAt(path string) string {
	for _, ending := range []string{"", ".mjs", ".js", "/package.json", "/index.mjs", "/index.js"} {
		file := path + filepath.FromSlash(ending)
		info, err := os.Lstat(file)
		switch {
		case err != nil || info.IsDir():
		case info.Mode().IsRegular() && (filepath.Ext(file) == ".js" || filepath.Ext(file) == ".mjs"):
			return file
		default:
			return ""
		}
	}
	return ""
}
