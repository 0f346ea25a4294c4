package layout

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"mcpapp/bundler/internal/dotenv"
	"mcpapp/internal/diag"
	"mcpapp/internal/sys/textfile"
)

// Only variables with this prefix reach a page. Any other may be a secret.
const publicPrefix = "VITE_"

// envFiles are read in this order, each overriding those before it.
var envFiles = []string{".env", ".env.local", ".env.production", ".env.production.local"}

// Env returns the content of import.meta.env. Its errors quote no value, since that would end up in a log.
func (s *Site) Env() (map[string]any, error) {
	variables, places, err := s.readEnvFiles()
	if err != nil {
		return nil, err
	}
	env := map[string]any{"MODE": "production", "BASE_URL": "/", "PROD": true, "DEV": false, "SSR": false}
	scope := dotenv.Scope{Files: variables, Process: os.LookupEnv}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if !strings.HasPrefix(name, publicPrefix) {
			continue
		}
		value, ok := scope.Value(name)
		switch {
		case !ok:
			return nil, diag.Errorf("%s expands to more than the limit of %d MiB", name, dotenv.MaxValueSize>>20).At(places[name]).
				WithHelp("shorten it, or the variables that it refers to")
		case !utf8.ValidString(value):
			return nil, diag.Errorf("the value of %s is not UTF-8", name).At(places[name]).WithHelp("save the .env files as UTF-8")
		}
		env[name] = value
	}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); strings.HasPrefix(name, publicPrefix) {
			env[name] = value
		}
	}
	return env, nil
}

// readEnvFiles returns the variables of all the files, and the file that has the last word on each.
func (s *Site) readEnvFiles() (variables map[string]string, places map[string]diag.Place, err error) {
	variables, places = map[string]string{}, map[string]diag.Place{}
	for _, root := range slices.Backward(s.Roots) {
		for _, name := range envFiles {
			file := filepath.Join(root, name)
			s.ledger.Depend(file)
			if !isFile(file) { // a folder named .env is a Python environment
				continue
			}
			data, err := s.ledger.Read(file)
			if err != nil {
				return nil, nil, err
			}
			place := diag.Place{File: diag.DisplayPath(file)}
			text, err := textfile.Decode(file, data)
			if err != nil && slices.Contains(data, 0) {
				return nil, nil, diag.Errorf("the file is not UTF-8 text").At(place).WithHelp("save it with the encoding UTF-8")
			} else if err != nil { // the stray bytes may be in a comment, or in a value that is only the server's
				text = strings.TrimPrefix(string(data), "\uFEFF")
			}
			for name, value := range dotenv.Parse(text) {
				variables[name], places[name] = value, place
			}
		}
	}
	return variables, places, nil
}
