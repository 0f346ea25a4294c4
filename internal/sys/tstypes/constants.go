package tstypes

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"reflect"
	"strings"
)

// constantsOf returns the literal of each constant of a string type. Reflection
// cannot list them, so they are read from the source of the type's package.
func constantsOf(t reflect.Type) ([]string, error) {
	paths, err := exec.Command("go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}`, t.PkgPath()).Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list the files of %s: %w", t.PkgPath(), err)
	}
	var literals []string
	for path := range strings.Lines(string(paths)) {
		file, err := parser.ParseFile(token.NewFileSet(), strings.TrimSpace(path), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(spec.Type) == t.Name() {
				for _, value := range spec.Values {
					if literal, ok := value.(*ast.BasicLit); ok {
						literals = append(literals, literal.Value)
					}
				}
			}
		}
	}
	if len(literals) == 0 {
		return nil, fmt.Errorf("%s has no constants, so its type must be given", t)
	}
	return literals, nil
}
