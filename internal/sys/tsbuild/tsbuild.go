// Package tsbuild compiles the browser code that the binary embeds as source.
//
// Compiling at run time takes milliseconds with the esbuild that is already
// linked in, and means that building mcpapp needs no Node.
package tsbuild

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Mounts maps a folder of the repository, such as "internal/host/sandbox", to the files
// embedded from it. An import from another mount is written as in Go, from
// "mcpapp/", which tsconfig.json tells the type checker.
type Mounts map[string]fs.FS

// Compile bundles the TypeScript module or style sheet at entry, a path in the
// repository, with all that it imports. TypeScript becomes one ES module.
func Compile(entry string, mounts Mounts) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      api.FormatESModule,
		Charset:     api.CharsetUTF8,
		Plugins:     []api.Plugin{{Name: "embedded", Setup: mounts.setup}},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return "", fmt.Errorf("compiling embedded %s:\n%s", entry, strings.Join(messages, ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}

var loaders = map[string]api.Loader{
	".ts":   api.LoaderTS,
	".mjs":  api.LoaderJS,
	".css":  api.LoaderCSS,
	".json": api.LoaderJSON,
	".svg":  api.LoaderDataURL,
}

func (m Mounts) setup(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name, fromRoot := strings.CutPrefix(args.Path, "mcpapp/")
		if strings.HasPrefix(name, ".") {
			name = path.Join(path.Dir(args.Importer), name)
		} else if !fromRoot && args.Kind != api.ResolveEntryPoint {
			// No package is embedded, so this is a data: URL, a fragment or one of Node's modules.
			return api.OnResolveResult{External: true}, nil
		}
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: "mcpapp"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := m.read(args.Path)
		return api.OnLoadResult{Contents: new(string(data)), Loader: loaders[path.Ext(args.Path)]}, err
	})
}

func (m Mounts) read(name string) ([]byte, error) {
	for folder, files := range m {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			return fs.ReadFile(files, rest)
		}
	}
	return nil, fmt.Errorf("%s is not embedded", name)
}
