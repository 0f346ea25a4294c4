package values

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// A line counts as a part of a longer string only if it has this many words.
const minProseWords = 3

// maxProseSearch bounds, in bytes, the searching for lines within longer strings.
const maxProseSearch = 1 << 28

// maxLine bounds, in bytes, what is read of one line, since each number on it is weighed against all its words.
const maxLine = 5000

// A Value is a piece of data as a screen shows it.
type Value struct {
	Text   string
	Record Record

	line, start int
	isNumber    bool
}

// A Screen is lines of visible text.
type Screen struct {
	lines []line
	// starts leads from a word to each place that it is at.
	starts map[string][]position
	page   *Page
}

type line struct {
	text     string
	words    []word
	numerals []numeral
}

type position struct{ line, word int }

// A Page is a view's source. What is written there is a label, even if some data says the same.
type Page struct{ lower func() string }

// NewPage returns the page with the given HTML.
func NewPage(html string) *Page {
	return &Page{sync.OnceValue(func() string { return strings.ToLower(html) })}
}

// Says reports whether text is in the page's source, as whole words.
func (p *Page) Says(text string) bool {
	text, source := strings.ToLower(text), p.lower()
	isWordAt := func(i int) bool {
		return i >= 0 && i < len(source) && source[i] < 0x80 && classOf(rune(source[i])) != other
	}
	for from := 0; ; from++ {
		i := strings.Index(source[from:], text)
		if i < 0 || text == "" {
			return false
		}
		if from += i; !isWordAt(from-1) && !isWordAt(from+len(text)) {
			return true
		}
	}
}

// Screen returns the screen on which the page shows some lines.
func (p *Page) Screen(lines []string) *Screen {
	s := &Screen{starts: map[string][]position{}, page: p}
	for i, text := range lines {
		if len(text) > maxLine {
			text = strings.ToValidUTF8(text[:maxLine], "")
		}
		words := wordsOf(text)
		s.lines = append(s.lines, line{text, words, numeralsOf(text)})
		for j, w := range words {
			s.starts[w.text] = append(s.starts[w.text], position{i, j})
		}
	}
	return s
}

// Shows returns the values of d that are on the screen, each once, in reading order.
// One that is only a part of another is left out.
func (s *Screen) Shows(d *Data) []Value {
	found := slices.Concat(s.numbersOf(d), s.phrasesOf(d), s.proseOf(d))
	slices.SortStableFunc(found, func(a, b Value) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.start, b.start), cmp.Compare(len(b.Text), len(a.Text)))
	})
	var shown []Value
	seen, last := map[string]bool{}, Value{line: -1}
	for _, v := range found {
		if v.line == last.line && v.start+len(v.Text) <= last.start+len(last.Text) {
			continue
		}
		if last = v; !seen[v.Text] && !s.isLabel(v) {
			shown = append(shown, v)
		}
		seen[v.Text] = true
	}
	return shown
}

func (s *Screen) isLabel(v Value) bool {
	if v.isNumber { // any script has all sorts of numbers in it, but not among the same words
		l := s.lines[v.line]
		return len(l.words) > 2 && s.page.Says(l.text) || s.page.Says(l.withUnit(v))
	}
	return s.page.Says(v.Text)
}

// withUnit returns a number on the line with the word after it, as in "12 months", or "" if no real word follows.
func (l line) withUnit(v Value) string {
	const minLength = 3
	i := slices.IndexFunc(l.words, func(w word) bool { return w.start >= v.start+len(v.Text) })
	if i < 0 || l.words[i].class() != letter || len(l.words[i].text) < minLength {
		return ""
	}
	return l.text[v.start:l.words[i].end]
}

func (s *Screen) phrasesOf(d *Data) []Value {
	var found []Value
	for _, p := range d.phrases {
		rarest := 0
		for i, w := range p.words {
			if len(s.starts[w.text]) < len(s.starts[p.words[rarest].text]) {
				rarest = i
			}
		}
		for _, at := range s.starts[p.words[rarest].text] {
			l, first := s.lines[at.line], at.word-rarest
			if first < 0 || first+len(p.words) > len(l.words) {
				continue
			}
			words := l.words[first : first+len(p.words)]
			if slices.EqualFunc(words, p.words, func(a, b word) bool { return a.text == b.text }) {
				start := words[0].start
				found = append(found, Value{Text: l.text[start:words[len(words)-1].end], Record: p.record, line: at.line, start: start})
			}
		}
	}
	return found
}

// proseOf finds the lines that are part of a longer string, which may have been wrapped or cut short.
func (s *Screen) proseOf(d *Data) []Value {
	const minWeight = 12
	var found []Value
	prose, searched := strings.Join(d.prose, "\n"), 0
	for i, l := range s.lines {
		words := l.words
		if len(words) > 0 && (strings.HasSuffix(l.text, "…") || strings.HasSuffix(l.text, "...")) {
			words = words[:len(words)-1] // the last may be half a word
		}
		if len(words) < minProseWords || weight(words) < minWeight || slices.ContainsFunc(words, func(w word) bool { return !d.words[w.text] }) {
			continue
		}
		if searched += len(prose); searched > maxProseSearch {
			break
		}
		if strings.Contains(prose, keyOf(words)) {
			found = append(found, Value{Text: l.text[words[0].start:words[len(words)-1].end], line: i, start: words[0].start})
		}
	}
	return found
}

func (s *Screen) numbersOf(d *Data) []Value {
	var found []Value
	for i, l := range s.lines {
		for _, n := range l.numerals {
			if record, ok := s.recordOf(n, i, d); ok {
				found = append(found, Value{Text: l.text[n.start:n.end], Record: record, line: i, start: n.start, isNumber: true})
			}
		}
	}
	return found
}

// recordOf reports whether a numeral on a line surely shows a number of d, and of which record.
func (s *Screen) recordOf(n numeral, line int, d *Data) (record Record, ok bool) {
	// Among so few numbers, even two digits seldom agree by chance.
	const few = 40
	for _, r := range n.readings {
		matches := d.within(r)
		if n.percent {
			matches = slices.Concat(matches, d.within(r.times(0.01)))
		}
		unusual := r.figures() == 2 && int(r.value)%5 != 0 && r.value < 100 && len(d.numbers) <= few
		for _, m := range matches {
			if !m.implied && (r.telling() || !m.inText && (unusual || s.names(line, m.name))) {
				record, ok = record.and(m.record), true
			}
		}
	}
	return record, ok
}

// names reports whether a line has a word of a field's name, as "3 seats left" does of "freeSeats".
func (s *Screen) names(line int, name string) bool {
	const minLength = 4
	name = strings.ToLower(name)
	return slices.ContainsFunc(s.lines[line].words, func(w word) bool {
		return len(w.text) >= minLength && !stockWords[w.text] && strings.Contains(name, strings.TrimSuffix(w.text, "s"))
	})
}
