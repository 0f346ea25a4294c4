package values

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A numeral is a number as it is written. Its sign is ignored, since a view may say it in words.
type numeral struct {
	start, end int
	// readings are what it may mean: "1,215" is a thousand and more here, and just over one there.
	readings []reading
	percent  bool
}

// A reading stands for every number that rounds to it.
type reading struct {
	value float64
	step  float64 // the worth of its last digit
	// measured is set for a size with a fraction, which is no label however round it is.
	measured bool
	// grouped is set if it has a mark between its thousands, as no year does.
	grouped bool
}

var (
	plainNumeral  = regexp.MustCompile(`\d+(?:[.,'’]\d+)*(?:\s?%|(?:[kKMB]|bn| thousand| million| billion| ?[kKMGT]i?B)\b)?`)
	spacedNumeral = regexp.MustCompile(`\b\d{1,3}(?:[ \x{a0}\x{202f}\x{2009}]\d{3})+(?:[.,]\d+)?\b`)
	ungrouped     = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\u2009", "", "'", "", "’", "")
	scales        = map[string]float64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}
)

func numeralsOf(text string) []numeral {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	var numerals []numeral
	for _, pattern := range []*regexp.Regexp{spacedNumeral, plainNumeral} {
		for _, at := range pattern.FindAllStringIndex(text, -1) {
			written := text[at[0]:at[1]]
			end := strings.LastIndexAny(written, "0123456789") + 1
			suffix := strings.ToLower(strings.TrimSpace(written[end:]))
			readings := readingsOf(ungrouped.Replace(written[:end]), max(scales[suffix], 1))
			if unit := strings.IndexAny("kmgt", suffix); unit >= 0 && len(suffix) > 1 && strings.HasSuffix(suffix, "b") {
				readings = inBytes(readings, float64(unit+1))
			}
			numerals = append(numerals, numeral{start: at[0], end: at[1], readings: readings, percent: suffix == "%"})
		}
	}
	return numerals
}

var (
	commaGroups = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?$`)
	swapMarks   = strings.NewReplacer(",", ".", ".", ",")
)

func readingsOf(digits string, scale float64) []reading {
	var readings []reading
	for _, text := range []string{digits, swapMarks.Replace(digits)} {
		if !commaGroups.MatchString(text) {
			continue
		}
		_, fraction, _ := strings.Cut(text, ".")
		value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
		if err == nil {
			readings = append(readings, reading{value: value * scale, step: scale * math.Pow10(-len(fraction)), grouped: strings.Contains(text, ",")})
		}
		if text == digits && !strings.ContainsAny(text, ".,") {
			break
		}
	}
	if len(readings) == 0 { // a list such as 12,5,40, or a date
		for part := range strings.FieldsFuncSeq(digits, func(r rune) bool { return r == ',' || r == '.' }) {
			if value, err := strconv.ParseFloat(part, 64); err == nil {
				readings = append(readings, reading{value: value, step: 1})
			}
		}
	}
	return readings
}

// inBytes adds the counts of bytes that a size may stand for.
func inBytes(sizes []reading, power float64) []reading {
	for _, size := range sizes {
		for _, base := range []float64{1000, 1024} {
			bytes := size.times(math.Pow(base, power))
			bytes.measured = size.step < 1
			sizes = append(sizes, bytes)
		}
	}
	return sizes
}

func (r reading) times(factor float64) reading {
	return reading{value: r.value * factor, step: r.step * factor}
}

// bounds returns the range of numbers that round to r, with room for floating-point error.
func (r reading) bounds() (low, high float64) {
	room := max(r.step*0.500001, r.value*1e-14)
	return r.value - room, r.value + room
}

// figures counts r's digits, without the zeros at either end.
func (r reading) figures() int {
	return len(strings.Trim(strconv.FormatFloat(math.Round(r.value/r.step), 'f', 0, 64), "0"))
}

// telling reports whether r is too particular to be on a screen by chance, as a
// count, a year or a tick of an axis may be.
func (r reading) telling() bool {
	if r.step == 1 && !r.grouped && r.value >= 1900 && r.value <= 2100 {
		return false
	}
	return r.measured || r.figures() >= 3 || r.figures() == 2 && (r.step < 1 || r.value >= 1000)
}
