package jsscan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A Barrel is a module that only passes on what others export.
type Barrel struct {
	// Exports says where each name that it spells out comes from.
	Exports map[string]Binding
	// Stars are the specifiers of its "export * from".
	Stars []string
	// Specifiers are those of all the modules that it names.
	Specifiers []string
}

// A Binding is an export of the module that a specifier names. The Name "*" is its namespace.
type Binding struct{ Specifier, Name string }

// ReadBarrel returns nil if JavaScript has any statement but imports, and exports of what is imported.
func ReadBarrel(code string) *Barrel {
	if !hasOnlyClauses(code) {
		return nil
	}
	tree, err := js.Parse(parse.NewInputString(code), js.Options{})
	if err != nil {
		return nil
	}
	b, imported := &Barrel{Exports: map[string]Binding{}}, map[string]Binding{}
	var local []js.Alias // exported with no "from"
	for _, statement := range tree.List {
		switch s := statement.(type) {
		case *js.Comment, *js.EmptyStmt:
		case *js.ImportStmt:
			if s.Default != nil {
				s.List = append(s.List, js.Alias{Name: []byte("default"), Binding: s.Default})
			}
			b.bind(imported, s.List, s.Module)
		case *js.ExportStmt:
			switch variable, isVariable := s.Decl.(*js.Var); {
			case isVariable:
				local = append(local, js.Alias{Name: variable.Data, Binding: []byte("default")})
			case s.Decl != nil:
				return nil
			case s.Module == nil:
				local = append(local, s.List...)
			default:
				b.bind(b.Exports, s.List, s.Module)
			}
		default:
			return nil
		}
	}
	for _, alias := range local {
		b.Exports[string(alias.Binding)] = imported[sourceName(alias)]
	}
	return b
}

func (b *Barrel) bind(names map[string]Binding, list []js.Alias, module []byte) {
	specifier := Parts(string(module))[0]
	b.Specifiers = append(b.Specifiers, specifier)
	for _, alias := range list {
		if string(alias.Binding) == "*" {
			b.Stars = append(b.Stars, specifier)
		} else {
			names[string(alias.Binding)] = Binding{specifier, sourceName(alias)}
		}
	}
}

func sourceName(alias js.Alias) string { return cmp.Or(string(alias.Name), string(alias.Binding)) }

var clauseTokens = []js.TokenType{
	js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken,
	js.StringToken, js.OpenBraceToken, js.CloseBraceToken, js.CommaToken, js.SemicolonToken, js.MulToken,
}

// hasOnlyClauses spares most modules the parser: it stops at the first sign that no import or export has.
func hasOnlyClauses(code string) bool {
	if !strings.Contains(code, "export") {
		return false
	}
	for lexer := js.NewLexer(parse.NewInputString(code)); ; {
		if token, _ := lexer.Next(); !js.IsIdentifierName(token) && !slices.Contains(clauseTokens, token) {
			return token == js.ErrorToken
		}
	}
}
