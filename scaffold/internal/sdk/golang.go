package sdk

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

var golang = &language{
	extensions: []string{".go"},
	programs:   regexp.MustCompile(`^go$`),
	makes:      regexp.MustCompile(`(?:([\w.]+)\s*:?=\s*)?\bmcp\.NewServer\(`),
}

var wordBreak = regexp.MustCompile(`[-_]+(.?)`)

func (s server) adviseGo(a *Advice) {
	if s.main.path == "" {
		return
	}
	// A package can embed only what lies in its own folder.
	folder := path.Dir(s.main.path)
	a.Out = s.builtIn(folder)
	if !s.main.makesServer {
		return
	}
	a.SDK = "the Go SDK"
	html := wordBreak.ReplaceAllStringFunc(s.Name, func(part string) string { return strings.ToUpper(strings.TrimLeft(part, "-_")) }) + "View"
	var imports strings.Builder
	for _, spec := range []string{`"context"`, `_ "embed"`} {
		if !strings.Contains(s.main.text, strings.TrimPrefix(spec, "_ ")) {
			fmt.Fprintf(&imports, "import %s\n", spec)
		}
	}
	variable := s.variable("server")
	a.Snippets = append([]Snippet{
		{s.main.path, belowImports, strings.TrimSpace(fmt.Sprintf("%s\n//go:embed %s\nvar %s string", &imports, relative(folder, a.Out), html))},
		{s.main.path, belowStatement(variable), fmt.Sprintf(`%s.AddResource(&mcp.Resource{URI: %q, Name: %q, MIMEType: %[4]q},
    func(_ context.Context, r *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
        view := &mcp.ResourceContents{URI: r.Params.URI, MIMEType: %[4]q, Text: %s}
        return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{view}}, nil
    })`, variable, s.URI, s.Name, mimeType, html)},
	}, s.onTool(s.tool.path, "in the mcp.Tool of",
		fmt.Sprintf(`Meta: mcp.Meta{"ui": map[string]any{"resourceUri": %q}},`, s.URI),
		"Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},")...)
}
