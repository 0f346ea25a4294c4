package blueprint

import (
	"bytes"
	"encoding/json"
	"go/format"
	"maps"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

func all() (blueprints []Blueprint) {
	for _, template := range Templates.Names() {
		for _, server := range Servers.Names() {
			for _, ui := range UIs.Names() {
				blueprints = append(blueprints, Blueprint{template, server, ui})
			}
		}
	}
	return blueprints
}

func mustCompose(t *testing.T, b Blueprint) map[string][]byte {
	t.Helper()
	files, err := b.Files(`Café "{{.Name}}"`)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func mustRead(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryCombinationIsWellFormed(t *testing.T) {
	leftover := regexp.MustCompile(`mcpapp/templates|\{\{\s*[-.]|<no value>|\n\n\n\n`)
	for _, b := range all() {
		files := mustCompose(t, b)
		if _, has := files["package.json"]; has != b.NPM() {
			t.Errorf("%v: has package.json: %t", b, has)
		}
		for name, data := range files {
			if found := leftover.Find(data); found != nil {
				t.Errorf("%v: %s has %q", b, name, found)
			}
			switch path.Ext(name) {
			case ".go":
				if formatted, err := format.Source(data); err != nil || !bytes.Equal(formatted, data) {
					t.Errorf("%v: %s is not as gofmt writes it: %v", b, name, err)
				}
			case ".json":
				if _, err := hujson.Parse(data); err != nil {
					t.Errorf("%v: %s: %v", b, name, err)
				}
			}
		}
	}
}

func TestTheWorkflowSetsUpWhatEachProjectNeeds(t *testing.T) {
	for _, b := range all() {
		workflow := string(mustCompose(t, b)[".github/workflows/check.yml"])
		for step, want := range map[string]bool{
			"setup-go": b.Server == "go", "go test": b.Server == "go",
			"setup-python": b.Server == "python", "pytest": b.Server == "python",
			"setup-node": b.NPM(), "npm ci": b.NPM(), "npm test": b.Server == "node",
			"--report lint-report.html": true, "path: lint-report.html": true,
		} {
			if strings.Contains(workflow, step) != want {
				t.Errorf("%v: the workflow has %q: %t", b, step, !want)
			}
		}
	}
}

// Most tests install one set of packages for all projects. It must be the set that users get.
func TestProjectsAskForTheTestedVersions(t *testing.T) {
	npmVersions := func(manifest []byte) map[string]string {
		var p struct{ Dependencies, DevDependencies map[string]string }
		if err := json.Unmarshal(manifest, &p); err != nil {
			t.Fatal(err)
		}
		maps.Copy(p.DevDependencies, p.Dependencies)
		return p.DevDependencies
	}
	got := npmVersions(mustCompose(t, Blueprint{"starter", "node", "react"})["package.json"])
	if want := npmVersions(mustRead(t, "../../../templates/package.json")); !maps.Equal(got, want) {
		t.Errorf("package.json asks for %v, but %v is tested", got, want)
	}

	requirements := string(mustRead(t, "../../../templates/requirements.txt"))
	pyproject := string(mustCompose(t, Blueprint{"starter", "python", "vanilla"})["pyproject.toml"])
	for _, pin := range regexp.MustCompile(`[\w-]+~=[\d.]+`).FindAllString(pyproject, -1) {
		if !strings.Contains(requirements, strings.Replace(pin, "~", "=", 1)+"\n") {
			t.Errorf("pyproject.toml asks for %s, which is not tested", pin)
		}
	}

	goMod := mustCompose(t, Blueprint{"starter", "go", "vanilla"})["go.mod"]
	if sdk := regexp.MustCompile(`go-sdk v\S+`).Find(mustRead(t, "../../../go.mod")); !bytes.Contains(goMod, sdk) {
		t.Errorf("go.mod does not ask for %s, which is tested", sdk)
	}
}
