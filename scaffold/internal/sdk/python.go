package sdk

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

var python = &language{
	extensions: []string{".py"},
	programs:   regexp.MustCompile(`^(python[\d.]*|py|uvx?|poetry|pdm|pipx|fastmcp)$`),
	makes:      regexp.MustCompile(`(?m)^[ \t]*(?:([\w.]+)\s*(?::[^=\n]+)?=|return)\s*(?:\w+\.)*(?:FastMCP|MCPServer)(?:\[.*\])?\(`),
}

// isFastMCP reports whether the tool has the mark of FastMCP 3 or later.
func (r Request) isFastMCP() bool { return r.Tool.Meta.Value("fastmcp") != nil }

func (r Request) isFastMCP2() bool { return r.Tool.Meta.Value("_fastmcp") != nil }

func (s server) advisePython(a *Advice) {
	folder := path.Dir(s.main.path)
	// Beside a lone module, setuptools would take a folder called views for the project's package.
	isInPackage := s.main.path != "" && (s.has(folder+"/__init__.py") || strings.HasPrefix(folder, "src/"))
	if isInPackage {
		a.Out = s.builtIn(folder)
	}
	const pathlib, appConfig = "from pathlib import Path", "from fastmcp.apps import AppConfig"
	switch {
	case s.isFastMCP():
		imports := s.main.pythonImports(pathlib, appConfig)
		if s.tool.path != s.main.path {
			imports = append(s.main.pythonImports(pathlib), s.tool.pythonImports(appConfig)...)
		}
		link := fmt.Sprintf("app=AppConfig(resource_uri=%q),", s.URI)
		a.SDK, a.Snippets = "FastMCP", slices.Concat(imports, s.decorators(a.Out, "", link))
	case s.main.makesServer: // 1.x and 2.x take the same arguments, and so does FastMCP 2
		link := fmt.Sprintf(`meta={"ui": {"resourceUri": %q}},`, s.URI)
		a.SDK, a.Snippets = "Python's mcp", slices.Concat(s.main.pythonImports(pathlib), s.decorators(a.Out, fmt.Sprintf(", mime_type=%q", mimeType), link))
		if s.isFastMCP2() {
			a.SDK = "FastMCP 2"
		}
	}
	if isInPackage {
		a.Snippets = append(a.Snippets, s.setuptools()...)
	}
}

// pythonImports returns the snippet for the statements that a file lacks.
func (s source) pythonImports(statements ...string) []Snippet {
	lacking := slices.DeleteFunc(statements, func(statement string) bool {
		return regexp.MustCompile(`(?m)^` + statement + `\s*$`).MatchString(s.text)
	})
	if len(lacking) == 0 {
		return nil
	}
	return []Snippet{{s.path, belowImports, strings.Join(lacking, "\n")}}
}

// decorators returns the resource, whose decorator takes any further arguments, and the tool's link to it.
func (s server) decorators(out, arguments, link string) []Snippet {
	variable, function := s.variable("mcp"), strings.ToLower(strings.ReplaceAll(s.Name, "-", "_"))+"_view"
	resource := Snippet{s.main.path, belowStatement(variable), fmt.Sprintf(`@%s.resource(%q%s)
def %s() -> str:
    return (Path(__file__).parent / %q).read_text(encoding="utf-8")`, variable, s.URI, arguments, function, relative(path.Dir(s.main.path), out))}
	place := "in the parentheses of @" + variable + ".tool(...) above"
	if regexp.MustCompile(`\.tool\s*\n(\s*@.*\n)*\s*(async\s+)?def ` + regexp.QuoteMeta(s.Tool.Name) + `\(`).MatchString(s.tool.text) {
		place = "in parentheses that you add to the @" + variable + ".tool above"
	}
	return append([]Snippet{resource}, s.onTool(s.tool.path, place, link, `annotations={"readOnlyHint": True},`)...)
}

var buildBackend = regexp.MustCompile(`(?m)^\s*build-backend\s*=\s*["'](\w+)`)

// setuptools is for the one common build backend that leaves all but Python files out of a wheel.
func (s server) setuptools() (snippets []Snippet) {
	root, ok := s.above("pyproject.toml", "setup.py")
	if backend := buildBackend.FindStringSubmatch(s.read(root + "/pyproject.toml")); !ok || backend != nil && backend[1] != "setuptools" {
		return nil
	}
	if manifest, line := path.Join(root, "MANIFEST.in"), "global-include views/*.html"; !strings.Contains(s.read(manifest), line) {
		snippets = append(snippets, Snippet{manifest, "which may be new, so that setuptools ships the view", line})
	}
	if setup := s.read(root + "/setup.py"); setup != "" && !strings.Contains(setup, "include_package_data") {
		snippets = append(snippets, Snippet{path.Join(root, "setup.py"), "among the arguments of setup(...)", "include_package_data=True,"})
	}
	return snippets
}
