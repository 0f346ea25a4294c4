package values

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxText bounds, in bytes, how much of one string is read. What is longer is a file.
const maxText = 1 << 20

// Data is the strings and numbers in some JSON or text, ready to be looked for.
type Data struct {
	phrases map[string]phrase // by key
	prose   []string          // the keys of the strings of which a screen may show a part
	numbers []number          // in order of value
	words   map[string]bool   // every word, of names too
}

// A phrase is a string, or a field or sentence of a longer one.
type phrase struct {
	words  []word
	record Record
}

type number struct {
	value  float64
	name   string // of the field that holds it
	record Record
	// implied is set for a number that the data lets one work out, but does not state.
	implied bool
	// inText is set for one that is only a part of a string.
	inText bool
}

// A Record is an element of an array.
type Record struct {
	Array string // its path; empty for a value that is in no record, or in several
	Index int
}

// and returns the record of a value that is in two places.
func (r Record) and(other Record) Record {
	switch none := (Record{}); {
	case r == none || r == other:
		return other
	case other == none:
		return r
	}
	return Record{Index: -1}
}

// Read returns the data in decoded JSON values. A string that holds JSON counts as what it holds.
func Read(sources ...any) *Data {
	d := &Data{phrases: map[string]phrase{}, words: map[string]bool{}}
	for i, source := range sources {
		d.add(source, place{path: strconv.Itoa(i)})
	}
	slices.SortStableFunc(d.numbers, func(a, b number) int { return cmp.Compare(a.value, b.value) })
	return d
}

// A place is where a value is in its JSON.
type place struct {
	path, name string
	record     Record
	// isUIConfig is set under a name that holds a view's wording or settings, and no data.
	isUIConfig bool
}

var uiConfigKey = regexp.MustCompile(`(?i)^(ui|i18n|l10n|locales?|strings|translations|ui_?(labels|strings|text)|theme|styles?|css|mimeType|` +
	`openai/.*|io\.modelcontextprotocol/.*)$`)

func (d *Data) add(value any, at place) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			d.addWords(name)
			_, isObject := value[name].(map[string]any)
			isUIConfig := at.isUIConfig || uiConfigKey.MatchString(name) || isObject && (name == "labels" || name == "messages")
			field := name
			if at.name != "" && strings.ContainsAny(name, "0123456789") { // an ID, which says less than the name of its map
				field = at.name + " " + name
			}
			d.add(value[name], place{at.path + "." + name, field, at.record, isUIConfig})
		}
	case []any:
		d.numbers = append(d.numbers, number{value: float64(len(value)), implied: true})
		d.addTotals(value)
		for i, element := range value {
			d.add(element, place{at.path + "." + strconv.Itoa(i), at.name, Record{at.path, i}, at.isUIConfig})
		}
	case float64:
		d.numbers = append(d.numbers, number{math.Abs(value), at.name, at.record, at.isUIConfig, false})
	case string:
		d.addString(value[:min(len(value), maxText)], at)
	}
}

// addTotals adds the sum and the mean of a list of numbers, or of each numeric field of a list of objects.
func (d *Data) addTotals(list []any) {
	sums := map[string]float64{}
	for _, element := range list {
		fields, isObject := element.(map[string]any)
		if !isObject {
			fields = map[string]any{"": element}
		}
		for name, field := range fields {
			if n, ok := field.(float64); ok {
				sums[name] += n
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		sum := math.Abs(sums[name])
		d.numbers = append(d.numbers, number{value: sum, implied: true}, number{value: sum / float64(len(list)), implied: true})
	}
}

var (
	timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	encoded   = regexp.MustCompile(`^(data:|[A-Za-z0-9+/=]{200})`)
	fieldEnd  = regexp.MustCompile(`[\n\t|;,。、]|[.:!?]\s|</?\w[^>]*>`)
	// innerComma is a part of a number, and ends no field.
	innerComma = regexp.MustCompile(`(\d),(\d)`)
)

func (d *Data) addString(text string, at place) {
	var decoded any
	if strings.IndexAny(strings.TrimSpace(text), "[{") == 0 && json.Unmarshal([]byte(text), &decoded) == nil {
		d.add(decoded, at)
		return
	}
	if encoded.MatchString(text) {
		return
	}
	words := d.addWords(text)
	// The parts of a date or an address are no values of their own.
	implied := at.isUIConfig || timestamp.MatchString(text) || strings.Contains(text, "://") && !strings.Contains(text, " ")
	for _, n := range numeralsOf(text) {
		for _, r := range n.readings {
			d.numbers = append(d.numbers, number{r.value, at.name, at.record, implied, n.end-n.start < len(text)})
		}
	}
	if at.isUIConfig {
		return
	}
	d.addPhrase(words, at.record)
	if len(words) > minProseWords {
		d.prose = append(d.prose, keyOf(words))
	}
	if fields := fieldEnd.Split(innerComma.ReplaceAllString(text, "$1 $2"), -1); len(fields) > 1 {
		for _, field := range fields {
			d.addPhrase(wordsOf(field), at.record)
		}
	}
}

func (d *Data) addWords(text string) []word {
	words := wordsOf(text)
	for _, w := range words {
		d.words[w.text] = true
	}
	return words
}

func (d *Data) addPhrase(words []word, record Record) {
	const minWeight = 3
	if weight(words) < minWeight || len(words) == 1 && stockWords[words[0].text] {
		return
	}
	key := keyOf(words)
	d.phrases[key] = phrase{words, d.phrases[key].record.and(record)}
}

// within returns the numbers that round to r.
func (d *Data) within(r reading) []number {
	low, high := r.bounds()
	search := func(value float64) int {
		i, _ := slices.BinarySearchFunc(d.numbers, value, func(n number, value float64) int { return cmp.Compare(n.value, value) })
		return i
	}
	return d.numbers[search(low):search(high)]
}

// Tells reports whether whoever has d knows a value, in whatever form d has it.
func (d *Data) Tells(v Value) bool {
	if known := d.TellsNumbers(v); !known || v.isNumber {
		return known
	}
	numerals := numeralsOf(v.Text)
	telling := slices.ContainsFunc(numerals, func(n numeral) bool { return slices.ContainsFunc(n.readings, reading.telling) })
	words, unknown := wordsOf(v.Text), 0
	for _, w := range words {
		inNumeral := slices.ContainsFunc(numerals, func(n numeral) bool { return n.start <= w.start && w.end <= n.end })
		if !inNumeral && w.class() != digit && !d.words[w.text] && (len(numerals) == 0 || !calendarWords[w.text]) {
			unknown++
		}
	}
	// A number may come with its unit, a date with its month in any language, and a long
	// text with a few words of its own.
	const unitWords, tolerance = 2, 6
	isDate := len(numerals) >= 2 && len(words) <= 6
	return unknown*tolerance < len(words) || (telling || isDate || d.hasQuantity(words, numerals)) && unknown <= unitWords
}

// hasQuantity reports whether some words start with a number that a field of d holds, as in "22 °C".
// So small a number says little elsewhere: "Order 42 refunded" tells more than its ID.
func (d *Data) hasQuantity(words []word, numerals []numeral) bool {
	isField := func(n number) bool { return !n.implied && !n.inText }
	return len(numerals) == 1 && numerals[0].start == words[0].start &&
		slices.ContainsFunc(numerals[0].readings, func(r reading) bool { return slices.ContainsFunc(d.within(r), isField) })
}

// TellsNumbers reports whether d has every number in a value.
func (d *Data) TellsNumbers(v Value) bool {
	covered := map[int]bool{}
	numerals := numeralsOf(v.Text)
	for _, n := range numerals {
		if slices.ContainsFunc(n.readings, d.hasNumber) {
			for i := n.start; i < n.end; i++ {
				covered[i] = true
			}
		}
	}
	// "112 500" is one number or two, and either will do.
	return !slices.ContainsFunc(numerals, func(n numeral) bool { return !covered[n.start] || !covered[n.end-1] })
}

// hasNumber also tries r as a percentage of a fraction, and as a price that d has in cents.
func (d *Data) hasNumber(r reading) bool {
	cutOff := reading{value: r.value + r.step*0.4999, step: r.step * 0.9998}
	return slices.ContainsFunc([]reading{r, cutOff, r.times(0.01), r.times(100)}, func(r reading) bool { return len(d.within(r)) > 0 })
}
