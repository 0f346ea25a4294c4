package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/textfile"
)

// A document is a project file, or a list of steps, as it was written, comments included.
type document struct {
	source *diag.Source
	root   hujson.Value
}

// readDocument gives help if the file cannot be read.
func readDocument(file, help string) (*document, error) {
	text, err := textfile.Read(file)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, diag.Errorf("cannot read %s: %w", diag.DisplayPath(file), pathError.Err).
			WithHelp("%s", help)
	} else if err != nil {
		return nil, err
	}
	return parseDocument(diag.DisplayPath(file), text)
}

func parseDocument(name, text string) (doc *document, err error) {
	doc = &document{source: diag.NewSource(name, text)}
	// The parser wants even a comment on the last line to end in a line break.
	if doc.root, err = hujson.Parse([]byte(text + "\n")); err != nil {
		return nil, doc.syntaxError(err)
	}
	return doc, nil
}

// syntaxError places an error of the parser, which gives its position only as text.
func (d *document) syntaxError(err error) error {
	const help = "it must be JSON, with keys and text in straight double quotes; comments and trailing commas are allowed"
	const badLiteral = "invalid literal"
	var line, byteColumn int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &byteColumn); scanErr != nil {
		return diag.Errorf("%w", err).At(diag.Place{File: d.source.Name}).WithHelp(help)
	}
	at := d.source.Offset(line, 1) + byteColumn - 1
	cause := errors.Unwrap(err).Error()
	if d.mayHoldSecrets() && strings.HasPrefix(cause, badLiteral) {
		cause = badLiteral // the parser goes on to quote it whole
	}
	return diag.Errorf("%s", cause).At(d.span(at, at+1)).WithHelp(help)
}

// decode checks the document, which is called name, against a shape, and stores it in a value.
func (d *document) decode(s *shape, name string, into any) error {
	if err := d.check(&d.root, s, name); err != nil {
		return err
	}
	plain := d.root.Clone()
	plain.Minimize()
	return json.Unmarshal(plain.Pack(), into)
}

// checkVersion comes first, since a newer format would have keys unknown to this one.
func (d *document) checkVersion() error {
	version := d.root.Find("/version")
	if version == nil {
		return nil
	}
	if number, ok := version.Value.(hujson.Literal); ok && number.Kind() == '0' && number.Float() != formatVersion {
		return diag.Errorf("this mcpapp cannot read version %s of the project file", number).At(d.placeOf(version)).
			WithHelp(`update mcpapp, or write "version": %d`, formatVersion)
	}
	return nil
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (d *document) place(path ...any) diag.Place {
	var pointer strings.Builder
	for _, step := range path {
		pointer.WriteString("/" + pointerEscapes.Replace(fmt.Sprint(step)))
	}
	if value := d.root.Find(pointer.String()); value != nil {
		return d.placeOf(value)
	}
	return diag.Place{File: d.source.Name}
}

func (d *document) placeOf(value *hujson.Value) diag.Place {
	return d.span(value.StartOffset, value.EndOffset)
}

// span returns a place in the file. It has no excerpt if the file may hold
// headers, since a window on it could show a secret.
func (d *document) span(start, end int) diag.Place {
	place := d.source.Place(start, end)
	if d.mayHoldSecrets() {
		place.Excerpt = diag.Excerpt{}
	}
	return place
}

// mayHoldSecrets goes by the text, since the file may not parse, or its key be misspelt or unquoted.
func (d *document) mayHoldSecrets() bool { return headersKey.MatchString(d.source.Text) }

var headersKey = regexp.MustCompile(`(?i)["']header|headers?\s*:`)
