package sdk

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"mcpapp/scaffold/internal/shape"
)

var javaScript = &language{
	extensions: []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"},
	programs:   regexp.MustCompile(`^(node|np[mx]|pnpm|yarn|tsx|ts-node|bunx?|deno)$`),
	makes:      regexp.MustCompile(`(?:([\w.$]+)\s*(?::\s*McpServer\s*)?=\s*)?\bnew (?:\w+\.)?McpServer\(`),
}

var (
	importStatement = regexp.MustCompile(`(?m)^import\b`)
	bindsReadFile   = regexp.MustCompile(`\{[^{}]*\breadFileSync\b[^{}]*\}\s*(from|=\s*require)`)
)

// adviseNode gives the same lines for 1.x and 2.x of the SDK, and they need no other package.
func (s server) adviseNode(a *Advice) {
	if s.main.path == "" {
		return
	}
	pkg := s.npmPackage()
	a.Out = s.builtIn(pkg.packed)
	if s.main.makesServer {
		a.SDK = "the TypeScript SDK"
		a.Snippets = slices.Concat(s.nodeImport(), []Snippet{s.nodeResource(pkg, a.Out)}, s.nodeLink())
	}
	pkg.advise(a)
}

func (s server) nodeImport() []Snippet {
	switch {
	case bindsReadFile.MatchString(s.main.text):
		return nil
	case importStatement.MatchString(s.main.text):
		return []Snippet{{s.main.path, belowImports, `import { readFileSync } from "node:fs";`}}
	}
	return []Snippet{{s.main.path, belowImports, `const { readFileSync } = require("node:fs");`}}
}

// nodeResource finds the view from the server's own file, wherever that is installed, and whether or not it is compiled.
func (s server) nodeResource(pkg npmPackage, out string) Snippet {
	extension, hasImports := path.Ext(s.main.path), importStatement.MatchString(s.main.text)
	isModule := strings.HasPrefix(extension, ".m") || strings.Contains(s.main.text, "import.meta") ||
		extension == ".js" && hasImports || extension == ".ts" && pkg.Type == "module"
	self, resolve := "__filename", `require("node:path").join(__dirname, %s)`
	if isModule {
		self, resolve = "import.meta.url", "new URL(%s, import.meta.url)"
	}
	fromSource := relative(path.Dir(s.main.path), out)
	file := shape.Quote(fromSource)
	if folder := path.Dir(pkg.compiled); pkg.compiled != "" && path.Join(folder, fromSource) != out {
		file = fmt.Sprintf("%s.endsWith(%q) ? %s : %s", self, extension, file, shape.Quote(relative(folder, out)))
	}
	variable := s.variable("server")
	return Snippet{s.main.path, belowStatement(variable), fmt.Sprintf(`%s.registerResource(%q, %q, { mimeType: %[4]q }, (uri) => {
  const text = readFileSync(%s, "utf8");
  return { contents: [{ uri: uri.href, mimeType: %[4]q, text }] };
});`, variable, s.Name+"-view", s.URI, mimeType, fmt.Sprintf(resolve, file))}
}

func (s server) nodeLink() []Snippet {
	place, link := "in the options that registerTool is given for", fmt.Sprintf("_meta: { ui: { resourceUri: %q } },", s.URI)
	// The older method of 1.x takes no _meta, but what it returns does.
	if regexp.MustCompile(`\.tool\(\s*.` + regexp.QuoteMeta(s.Tool.Name) + `.\s*,`).MatchString(s.tool.text) {
		place, link = "before the semicolon that ends the call .tool(...) of", ".update({\n  "+link+"\n})"
	}
	return s.onTool(s.tool.path, place, link, "annotations: { readOnlyHint: true },")
}
