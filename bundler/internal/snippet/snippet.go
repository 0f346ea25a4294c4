// Package snippet holds the few functions that the bundler adds to a page, each
// only when the page needs it. They are TypeScript under web/, one to a file.
package snippet

import (
	"embed"
	"fmt"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
)

//go:embed web/*.ts
var sources embed.FS

// A Name is the file under web/ whose default export is the function.
type Name string

// The snippets.
const (
	AddFonts       Name = "add-fonts"
	AnnounceLoad   Name = "announce-load"
	ClassicWorkers Name = "classic-workers"
	DisableSheet   Name = "disable-sheet"
	InitWasm       Name = "init-wasm"
	KeepSprites    Name = "keep-sprites"
	LoadModule     Name = "load-module"
	OfferModules   Name = "offer-modules"
	Respond        Name = "respond"
	RunDeferred    Name = "run-deferred"
	ScriptURL      Name = "script-url"
)

// Code is an argument that is JavaScript already.
type Code string

// Call returns an expression that calls a snippet. Arguments other than [Code] are passed as JSON.
func Call(name Name, args ...any) string {
	written := make([]string, len(args))
	for i, arg := range args {
		if code, ok := arg.(Code); ok {
			written[i] = string(code)
		} else {
			written[i] = inline.JSON(arg)
		}
	}
	return "(" + Function(name) + ")(" + strings.Join(written, ",") + ")"
}

// Function returns a snippet as an expression.
func Function(name Name) string {
	source, err := sources.ReadFile("web/" + string(name) + ".ts")
	result := api.Transform(string(source), api.TransformOptions{
		Loader: api.LoaderTS, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	function, ok := strings.CutPrefix(string(result.Code), "export default")
	if !ok {
		panic(fmt.Sprintf("the embedded snippet %s is not one default export: %v %v", name, err, result.Errors))
	}
	return strings.Trim(function, " ;\n")
}
