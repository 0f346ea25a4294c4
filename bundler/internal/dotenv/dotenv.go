// Package dotenv reads .env files as Vite does: by the grammar of Node's util.parseEnv,
// with the references of dotenv-expand. Go's libraries differ from both.
package dotenv

import "strings"

const blank = " \t"

// Parse returns the variables that a file sets, unexpanded. A line that sets none is passed over.
func Parse(text string) map[string]string {
	variables := map[string]string{}
	for text = strings.ReplaceAll(text, "\r", ""); text != ""; {
		line, _, _ := strings.Cut(text, "\n")
		if name, _, assigns := strings.Cut(line, "="); assigns && !strings.HasPrefix(strings.TrimLeft(name, blank), "#") {
			var value string
			value, text = cutValue(strings.TrimLeft(text[len(name)+len("="):], blank))
			if name = strings.Trim(strings.TrimPrefix(strings.Trim(name, blank), "export "), blank); name != "" {
				variables[name] = value
			}
		}
		_, text, _ = strings.Cut(text, "\n")
	}
	return variables
}

// cutValue splits text after the value that it starts with. A quoted one may have several lines.
func cutValue(text string) (value, rest string) {
	line, _, _ := strings.Cut(text, "\n")
	if line == "" || !strings.ContainsAny(line[:1], "\"'`") {
		value, _, _ = strings.Cut(line, "#")
		return strings.TrimRight(value, blank), text[len(line):]
	}
	value, rest, closed := strings.Cut(text[1:], line[:1])
	switch {
	case !closed:
		return line, text[len(line):]
	case line[0] == '"':
		value = strings.ReplaceAll(value, `\n`, "\n")
	}
	return value, rest
}
