package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/bundler/internal/wasm"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/markup"
)

// wasmStarter returns an expression for a function that instantiates a binary.
func (s *Session) wasmStarter(path string) (string, error) {
	url, err := s.Assets.DataURL(path)
	if err == nil {
		s.Ledger.Needs(feature.Wasm, path, url, diag.Place{})
	}
	return "/* @__PURE__ */" + snippet.Call(snippet.InitWasm, url), err
}

// wasmModule returns a module that imports what a binary needs, and exports what its instance does.
func (s *Session) wasmModule(path string) (module, error) {
	data, err := s.Ledger.Read(path)
	if err != nil {
		return module{}, err
	}
	binary, ok := wasm.Read(data)
	if !ok {
		return module{}, diag.Errorf("%s is not a WebAssembly module", diag.DisplayPath(path)).
			WithHelp("build it again, or import it with ?url")
	}
	var code, imports strings.Builder
	fields := map[string]string{}
	for i, needed := range binary.Imports {
		fmt.Fprintf(&code, "import {%s as i%d} from %s;\n", inline.JSON(needed.Name), i, inline.JSON(needed.From))
		fields[needed.From] += fmt.Sprintf("%s:i%d,", inline.JSON(needed.Name), i)
	}
	for _, from := range slices.Sorted(maps.Keys(fields)) {
		fmt.Fprintf(&imports, "%s:{%s},", inline.JSON(from), fields[from])
	}
	start, err := s.wasmStarter(path)
	fmt.Fprintf(&code, "const instance = await %s({%s});\n", start, imports.String())
	for i, offered := range binary.Exports {
		value := "instance.exports[" + inline.JSON(offered.Name) + "]"
		if offered.IsGlobal {
			value += ".value"
		}
		fmt.Fprintf(&code, "const e%d = %s; export {e%[1]d as %[3]s};\n", i, value, inline.JSON(offered.Name))
	}
	whole := func(markup.Span) diag.Place { return diag.Place{File: diag.DisplayPath(path)} }
	return module{splice.Text{Value: code.String(), Origin: whole}, api.LoaderJS, path}, err
}
