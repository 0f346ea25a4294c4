package blueprint

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"
	"text/template"

	"mcpapp/templates"
)

// A part's Go files import each other by their paths in this module, so that
// they compile where they stand.
const goBaseImport = `"mcpapp/templates/base/go/`

// Files returns the project's files by their slash-separated paths. The folder
// that they are meant for gives the project its name.
func (b Blueprint) Files(folder string) (map[string][]byte, error) {
	values, err := b.values(folder)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, layer := range b.layers() {
		err := fs.WalkDir(templates.FS, layer, func(source string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			name := strings.TrimSuffix(strings.TrimPrefix(source, layer+"/"), ".tmpl")
			files[name], err = values.render(source)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// layers returns the folders of templates.FS that are laid over each other.
func (b Blueprint) layers() []string {
	layers := []string{"base/common", "base/picks", "base/" + b.Server, "base/" + b.UI}
	if b.NPM() {
		layers = append(layers, "base/npm")
	}
	return append(layers, b.Template+"/common", b.Template+"/"+b.Server, b.Template+"/"+b.UI)
}

// values are what a .tmpl file can refer to. None holds text from the user but
// the names, which are plain ASCII and need no escaping.
type values struct {
	Blueprint
	Name       string // valid for a binary, an npm package and a server entry
	Module     string // the Go module's path
	PythonName string
	About      string // the opening of the README
	Settings   string // the template's own members of mcpapp.json
	Record     record
}

func (b Blueprint) values(folder string) (*values, error) {
	about, aboutErr := templates.FS.ReadFile(b.Template + "/about.md")
	settings, settingsErr := templates.FS.ReadFile(b.Template + "/project.jsonc")
	name := packageName(folder)
	return &values{
		Blueprint: b,
		Name:      name,
		Module:    "example.com/" + name,
		// pip would take a project named like one of its dependencies for that dependency.
		PythonName: strings.TrimSuffix(name, "-server") + "-server",
		About:      strings.TrimSpace(string(about)),
		Settings:   strings.TrimSuffix(strings.TrimPrefix(string(settings), "{\n"), "\n}\n"),
		Record:     b.record(),
	}, errors.Join(aboutErr, settingsErr)
}

func (v *values) render(source string) ([]byte, error) {
	data, err := templates.FS.ReadFile(source)
	if err != nil {
		return nil, err
	}
	switch path.Ext(source) {
	case ".go":
		return bytes.ReplaceAll(data, []byte(goBaseImport), []byte(`"`+v.Module+"/")), nil
	case ".tmpl":
		parsed, err := template.New(source).Parse(string(data))
		if err != nil {
			return nil, err
		}
		var out bytes.Buffer
		err = parsed.Execute(&out, v)
		return out.Bytes(), err
	}
	return data, nil
}
