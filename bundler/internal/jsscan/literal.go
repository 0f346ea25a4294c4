package jsscan

import (
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"mcpapp/internal/web/markup"
)

var (
	anyLiteral   = regexp.MustCompile(literal)
	substitution = regexp.MustCompile(`\$\{[^}]*\}`)
	escape       = regexp.MustCompile(`\\(.)`)
)

// Literals returns the span of each string or template literal in a list of them.
func Literals(list string) []markup.Span {
	var spans []markup.Span
	for _, match := range anyLiteral.FindAllStringIndex(list, -1) {
		spans = append(spans, markup.Span{Start: match[0], End: match[1]})
	}
	return spans
}

// Parts returns the fixed text of a literal that holds a URL: one part, or for
// a template one more than it has substitutions.
func Parts(literal string) []string {
	text := escape.ReplaceAllString(literal[1:len(literal)-1], "$1")
	if literal[0] != '`' {
		return []string{text}
	}
	return substitution.Split(text, -1)
}

// maxParentheses bounds the search for the end of an argument list.
const maxParentheses = 32

// Arguments reads the arguments of a call from text, which starts after its "(".
// They must be written out: strings, booleans, arrays and objects. end is the offset after the ")".
func Arguments(text string) (values []any, end int, ok bool) {
	for range maxParentheses {
		next := strings.IndexByte(text[end:], ')')
		if next < 0 {
			break
		}
		end += next + 1
		tree, err := js.Parse(parse.NewInputString("["+text[:end-1]+"]"), js.Options{})
		if err != nil || len(tree.List) != 1 {
			continue // that parenthesis was in a string or a comment
		}
		if statement, isExpression := tree.List[0].(*js.ExprStmt); isExpression {
			values, ok = constant(statement.Value).([]any)
		}
		return values, end, ok
	}
	return nil, 0, false
}

// constant returns the value of an expression, or nil if it is not written out.
func constant(expression js.IExpr) any {
	switch e := expression.(type) {
	case *js.LiteralExpr:
		if e.TokenType == js.TrueToken || e.TokenType == js.FalseToken {
			return e.TokenType == js.TrueToken
		}
		return literalText(*e)
	case *js.TemplateExpr:
		if e.Tag == nil && len(e.List) == 0 {
			return Parts(string(e.Tail))[0]
		}
	case *js.ArrayExpr:
		list := make([]any, len(e.List))
		for i, element := range e.List {
			if list[i] = constant(element.Value); list[i] == nil {
				return nil
			}
		}
		return list
	case *js.ObjectExpr:
		object := map[string]any{}
		for _, property := range e.List {
			value := constant(property.Value)
			if property.Name == nil || property.Name.IsComputed() || value == nil {
				return nil
			}
			object[literalText(property.Name.Literal)] = value
		}
		return object
	}
	return nil
}

func literalText(e js.LiteralExpr) string {
	if e.TokenType == js.StringToken {
		return Parts(string(e.Data))[0]
	}
	return string(e.Data)
}
