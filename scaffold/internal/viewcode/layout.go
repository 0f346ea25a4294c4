package viewcode

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpapp/scaffold/internal/shape"
)

const (
	// maxColumns is what fits a chat. A row's other fields are its details.
	maxColumns = 6
	// maxNesting is how many objects deep a view names each field, and maxSections for how many sections it does.
	maxNesting  = 2
	maxSections = 20
)

// A section is one part of a page: fields, a table, or else a value that is laid out once it arrives.
type section struct {
	Title            string
	Value            string // the expression for the rows, or for the value
	Fields           []cell
	Columns, Details []cell
}

// A cell is a label, and the expression for its value.
type cell struct{ Label, Value string }

// A place is somewhere in the data.
type place struct {
	expression string
	shape      *shape.Shape // without null
	mayLack    bool
}

func placeOf(expression string, s *shape.Shape, optional bool) place {
	s, nullable := s.NonNull()
	return place{expression, s, optional || nullable}
}

func (p place) field(f shape.Field) place {
	step := "." + f.Key
	if !shape.IsIdentifier(f.Key) {
		step = "[" + shape.Quote(f.Key) + "]"
	}
	if p.mayLack {
		step = "?." + strings.TrimPrefix(step, ".")
	}
	return placeOf(p.expression+step, f.Shape, f.Optional || p.shape.Inferred)
}

func (p place) cell(label string) cell { return cell{label, p.expression} }

// isBrief reports whether the value reads well as one piece of text.
func (p place) isBrief() bool {
	return p.shape.IsScalar() || p.shape.Kind == shape.List && p.shape.Item.IsScalar()
}

// layOut returns the sections that show data of a shape.
func layOut(title string, s *shape.Shape) []section {
	root := placeOf("data", s, false)
	// An object of one list only wraps it, since structuredContent has long had to be an object.
	if fields := root.shape.Fields; len(fields) == 1 && (fields[0].Key == wrapperKey || !fields[0].Shape.IsScalar()) {
		root = root.field(fields[0])
	}
	var l layout
	l.add(title, root, nil)
	// Another result may hold other keys, such as "error".
	if namesInferredFields(s) {
		var keys []string
		for _, f := range s.Fields {
			keys = append(keys, shape.Quote(f.Key))
		}
		l.sections = append(l.sections, section{Title: "More", Value: "otherThan(data, [" + strings.Join(keys, ", ") + "])"})
	}
	return l.sections
}

// namesInferredFields reports whether a page names the fields that one result happened to have.
func namesInferredFields(s *shape.Shape) bool { return s.Inferred && !isGrid(s) }

type layout struct{ sections []section }

// add lays out a value that lies within some objects.
func (l *layout) add(title string, p place, within []*shape.Shape) {
	switch s := p.shape; {
	case s.Kind == shape.Object && !isGrid(s) && len(within) <= maxNesting && !slices.Contains(within, s) && len(l.sections) < maxSections:
		l.addObject(title, p, within)
	case s.Kind == shape.List:
		l.sections = append(l.sections, tableOf(title, p))
	default:
		l.sections = append(l.sections, section{Title: title, Value: p.expression})
	}
}

// isGrid reports whether an object has rows as lists, and a list of texts that may be their headings.
func isGrid(object *shape.Shape) bool {
	hasListOf := func(kind shape.Kind) bool {
		return slices.ContainsFunc(object.Fields, func(f shape.Field) bool {
			list, _ := f.Shape.NonNull()
			return list.Kind == shape.List && placeOf("", list.Item, false).shape.Kind == kind
		})
	}
	return hasListOf(shape.List) && hasListOf(shape.Text)
}

func (l *layout) addObject(title string, p place, within []*shape.Shape) {
	var brief []cell
	var rest []shape.Field
	for _, f := range inOrder(p.shape.Fields) {
		// Beside no more than a count or a cursor, a list is the answer itself, and may be long.
		if field := p.field(f); field.shape.IsScalar() || field.isBrief() && (within != nil || len(p.shape.Fields) > 2) {
			brief = append(brief, field.cell(labelOf(f.Key)))
		} else {
			rest = append(rest, f)
		}
	}
	if brief != nil {
		// The page's title would only repeat that of its list.
		if slices.ContainsFunc(rest, func(f shape.Field) bool { return strings.EqualFold(labelOf(f.Key), title) }) {
			title = "Summary"
		}
		l.sections = append(l.sections, section{Title: title, Fields: brief})
	}
	for _, f := range rest {
		l.add(labelOf(f.Key), p.field(f), append(within, p.shape))
	}
}

func tableOf(title string, list place) section {
	table := section{Title: title, Value: list.expression}
	row := placeOf("row", list.shape.Item, false)
	if row.isBrief() {
		table.Columns = []cell{row.cell("Value")}
		return table
	}
	var nested []cell
	add := func(p place, label string) {
		if p.isBrief() && len(table.Columns) < maxColumns {
			table.Columns = append(table.Columns, p.cell(label))
		} else {
			nested = append(nested, p.cell(label))
		}
	}
	for _, f := range inOrder(row.shape.Fields) {
		field := row.field(f)
		if field.shape.Kind != shape.Object || field.shape == row.shape {
			add(field, labelOf(f.Key))
			continue
		}
		// An object in a row gives one column, and the rest of it is detail.
		for i, inner := range inOrder(field.shape.Fields) {
			if label := labelOf(f.Key + " " + inner.Key); i == mainField(field.shape) {
				add(field.field(inner), label)
			} else {
				nested = append(nested, field.field(inner).cell(label))
			}
		}
	}
	if table.Columns != nil {
		table.Details = nested
	}
	return table
}

// inOrder brings forward the fields that say which thing an object is.
func inOrder(fields []shape.Field) []shape.Field {
	rank := func(f shape.Field) int {
		if slices.Contains([]string{"id", "key", "name", "title"}, strings.ToLower(f.Key)) {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(fields), func(a, b shape.Field) int { return rank(a) - rank(b) })
}

// mainField returns the index, in the order of inOrder, of the field that stands for an object:
// its name, or else its first text that is no ID.
func mainField(object *shape.Shape) int {
	for _, isMain := range []func(shape.Field) bool{
		func(f shape.Field) bool { return strings.EqualFold(f.Key, "name") },
		func(f shape.Field) bool {
			s, _ := f.Shape.NonNull()
			return s.Kind == shape.Text && !strings.HasSuffix(labelOf(f.Key), "ID")
		},
	} {
		if i := slices.IndexFunc(inOrder(object.Fields), isMain); i >= 0 {
			return i
		}
	}
	return 0
}

var (
	hump       = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	separators = regexp.MustCompile(`[\s_-]+`)
)

// labelOf turns a key such as due_date or dueDate into "Due date".
func labelOf(key string) string {
	words := strings.Fields(separators.ReplaceAllString(hump.ReplaceAllString(key, "$1 $2"), " "))
	for i, word := range words {
		if upper := strings.ToUpper(word); upper == word || upper == "ID" || upper == "URL" {
			words[i] = upper
		} else {
			words[i] = strings.ToLower(word)
		}
	}
	label := cmp.Or(strings.Join(words, " "), "Value")
	first, size := utf8.DecodeRuneInString(label)
	return string(unicode.ToUpper(first)) + label[size:]
}
