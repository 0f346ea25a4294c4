package sdk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/mcp/protocol"
)

func TestAdvise(t *testing.T) {
	type files = map[string]string
	const (
		fastMCP    = `, "_meta": {"fastmcp": {}}`
		pyServer   = "from pathlib import Path\r\napp: FastMCP = fastmcp.FastMCP(\r\n"
		pyTool     = "def list_vans():"
		tsServer   = "import x from 'x';\nconst api = new McpServer({});\napi.registerTool('list_vans'"
		goServer   = "srv := mcp.NewServer(nil, nil)\n"
		goTool     = `Name: "list_vans"`
		hatch      = "build-backend = 'hatchling.build'"
		isNotKnown = "SDK ; "
	)
	for _, test := range []struct {
		name, command, tool string
		files               files
		want, not           []string
	}{
		{
			name: "a Python package, with its tool in another file", command: "python -m fleet", tool: fastMCP,
			files: files{
				"pyproject.toml": hatch, "src/fleet/app.py": "\uFEFF" + pyServer, "src/fleet/tools/vans.py": pyTool,
				"build/lib/fleet/app.py": pyServer, "examples/demo.py": pyServer, "env/pyvenv.cfg": "", "env/a.py": pyServer + pyTool,
			},
			want: []string{"SDK FastMCP; out src/fleet/views/my-vans.html; watch [examples/**/*.py src/**/*.py]", "@app.resource", "def my_vans_view", "src/fleet/tools/vans.py below the imports from fastmcp.apps", "readOnlyHint"},
			not:  []string{"pathlib", "MANIFEST"},
		},
		{
			name: "setup.py", command: "fleet", tool: `, "annotations": {"readOnlyHint": false}`,
			files: files{"setup.py": "setup()", "fleet/__init__.py": "mcp = MCPServer()\n" + pyTool},
			want:  []string{"SDK Python's mcp; out fleet/views/", "mime_type=", "MANIFEST.in", "include_package_data"},
			not:   []string{"readOnlyHint"},
		},
		{
			name: "FastMCP 2, and a bare decorator", command: "fastmcp run app.py:app", tool: `, "_meta": {"_fastmcp": {}}`,
			files: files{"app.py": pyServer + "@app.tool\r\n@cached\r\nasync " + pyTool},
			want:  []string{"SDK FastMCP 2; ", "parentheses that you add to the @app.tool above list_vans meta="},
		},
		{
			name: "FastMCP by URL, with no source", tool: fastMCP,
			want: []string{"SDK FastMCP; out fallback.html; watch []", "Restart"},
		},
		{
			name: "compiled to the same depth", command: "node build/index.js",
			files: files{"package.json": `{"type": "module", "files": ["README.md", "./build/**/*"]}`, "tsconfig.json": `{"include": ["src"]}`, "src/index.ts": tsServer, "build/index.js": tsServer},
			want:  []string{"out build/views/my-vans.html; watch [build/**/*.js]", "src/index.ts below the statement that makes api", `new URL("../build/views/my-vans.html", import.meta.url)`, "build the server again"},
			not:   []string{"exclude", "package.json"},
		},
		{
			name: "compiled to another depth, as CommonJS", command: "npx tsx server.ts",
			files: files{"package.json": `{}`, "tsconfig.json": "{\"compilerOptions\": {\"outDir\": \"lib\"}, // c\n\"exclude\": [],}", "server.ts": tsServer},
			want:  []string{"out views/my-vans.html; watch [*.ts]", `join(__dirname, __filename.endsWith(".ts") ? "views/my-vans.html" : "../views/my-vans.html")`, `first in "exclude"`},
		},
		{
			name: "a workspace that packs one file", command: "node packages/b/server.mjs",
			files: files{
				"package.json": `{}`, "packages/a/server.mjs": tsServer, "packages/b/package.json": `{"files": ["server.mjs"]}`,
				"packages/b/server.mjs": "import { readFileSync, statSync } from 'fs';\n" + tsServer,
			},
			want: []string{"out packages/b/views/", `packages/b/package.json first in "files"`},
			not:  []string{"below the imports"},
		},
		{
			name: "a Go library", command: "./bin/fleet", tool: `, "_meta": {"team": "a"}`,
			files: files{"cmd/fleet/main.go": "", "internal/api/server.go": goServer, "internal/api/vans.go": goTool, "internal/api/a_test.go": goServer + goTool},
			want:  []string{"out internal/api/views/my-vans.html", "import \"context\"\nimport _ \"embed\"", "var myVansView string", "srv.AddResource", "internal/api/vans.go in the mcp.Tool of list_vans (merge"},
		},
		{
			name: "another Go SDK", command: "go run .",
			files: files{"main.go": "s := server.NewMCPServer()\n" + goTool},
			want:  []string{isNotKnown + "out views/my-vans.html; watch [*.go]", "resources/read", `"resourceUri": "ui://v"`},
		},
		{
			name: "a server from elsewhere", command: "npx some-server",
			files: files{"other.ts": "new McpServer()", "notes.py": pyTool},
			want:  []string{isNotKnown + "out fallback.html; watch []"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			for name, text := range test.files {
				file := filepath.Join(dir, name)
				if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			r := Request{Dir: dir, WorkDir: dir, Tool: protocol.ParseTool([]byte(`{"name": "list_vans"` + test.tool + `}`)), Name: "my-vans", URI: "ui://v", Folder: "mcp-views", Fallback: "fallback.html"}
			if test.command != "" {
				r.Command = strings.Fields(test.command)
			}
			a := Advise(t.Context(), r)
			got := fmt.Sprintf("SDK %s; out %s; watch %v\n%v\n%v", a.SDK, a.Out, a.Watch, a.Snippets, a.Notes)
			for _, part := range test.want {
				if !strings.Contains(got, part) {
					t.Errorf("%q is missing from\n%s", part, got)
				}
			}
			for _, part := range test.not {
				if strings.Contains(got, part) {
					t.Errorf("%q is in\n%s", part, got)
				}
			}
		})
	}
}
