package layout

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"mcpapp/internal/diag"
)

// Only variables with this prefix reach a page. Any other may be a secret.
const publicPrefix = "VITE_"

// envFiles are read in this order, each overriding those before it.
var envFiles = []string{".env", ".env.local", ".env.production", ".env.production.local"}

// Env returns the content of import.meta.env.
func (s *Site) Env() (map[string]any, error) {
	variables, err := s.readEnvFiles()
	if err != nil {
		return nil, err
	}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		variables[name] = value
	}
	env := map[string]any{"MODE": "production", "BASE_URL": "/", "PROD": true, "DEV": false, "SSR": false}
	for name, value := range variables {
		if strings.HasPrefix(name, publicPrefix) {
			env[name] = value
		}
	}
	return env, nil
}

func (s *Site) readEnvFiles() (map[string]string, error) {
	variables := map[string]string{}
	var all string // parsed as one, since a value may refer to a variable of an earlier file
	for _, root := range slices.Backward(s.Roots) {
		for _, name := range envFiles {
			file := filepath.Join(root, name)
			s.ledger.Depend(file)
			if !isFile(file) { // a folder named .env is a Python environment
				continue
			}
			text, err := s.ledger.ReadText(file)
			if err != nil {
				return nil, badEnv(file)
			}
			parsed, err := parseEnv(all + "\n" + text.Value)
			if err == nil {
				all, variables = all+"\n"+text.Value, parsed
			} else if strings.Contains(text.Value, publicPrefix) { // or else it is only the server's
				return nil, badEnv(file)
			}
		}
	}
	return variables, nil
}

var envReference = regexp.MustCompile(`\$\{?([A-Z0-9_]+)(?::?-([^}\n]*)\})?`)

// parseEnv adds what Vite expands and godotenv does not: a variable of the process, and ${NAME:-default}.
func parseEnv(text string) (map[string]string, error) {
	known, err := godotenv.Unmarshal(text)
	if err != nil || !strings.Contains(text, "$") {
		return known, err
	}
	var inherited strings.Builder
	text = envReference.ReplaceAllStringFunc(text, func(reference string) string {
		match := envReference.FindStringSubmatch(reference)
		name, fallback := match[1], match[2]
		if value := os.Getenv(name); value != "" && !strings.Contains(value, "'") {
			known[name] = value
			inherited.WriteString(name + "='" + value + "'\n")
		}
		switch {
		case !strings.HasPrefix(reference, "${") || !strings.HasSuffix(reference, "}"):
			return reference
		case known[name] == "":
			return fallback
		}
		return "${" + name + "}"
	})
	return godotenv.Unmarshal(inherited.String() + text)
}

// badEnv quotes nothing from the file, since its secrets would end up in a log.
func badEnv(file string) error {
	return diag.Errorf("cannot read the variables in this file").At(diag.Place{File: diag.DisplayPath(file)}).
		WithHelp("save it as UTF-8, with NAME=value on each line and every quote closed")
}
