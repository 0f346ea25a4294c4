package sample

import "math"

// A quantity is a kind of number: the words that name it, and its values in three rows.
type quantity struct {
	words  string
	values [rows]float64
}

var quantities = []quantity{
	{"id index page rank position step level version order priority number", [rows]float64{1, 2, 3}},
	{"offset skip", [rows]float64{0, 1, 2}},
	{"count length limit quantity qty", [rows]float64{rows, 5, 8}},
	{"lat latitude", [rows]float64{38.72, 52.09, 59.44}},
	{"lon lng longitude", [rows]float64{-9.14, 5.12, 24.75}},
	{"year", [rows]float64{2024, 2025, 2026}},
	{"month day hour week", [rows]float64{3, 7, 11}},
	{"timestamp at epoch", [rows]float64{1773046800, 1773133200, 1773219600}},
	{"price cost amount balance fee subtotal", [rows]float64{24.5, 129, 58.75}},
	{"salary revenue budget population", [rows]float64{64000, 82500, 97000}},
	{"percent percentage pct progress humidity", [rows]float64{42, 67, 85}},
	{"ratio rate probability confidence score opacity share", [rows]float64{0.82, 0.64, 0.47}},
	{"rating star", [rows]float64{4.5, 3.8, 4.1}},
	{"temperature temp", [rows]float64{18, 21, 16}},
	{"width height", [rows]float64{320, 240, 280}},
	{"byte size", [rows]float64{2048, 5120, 880}},
	{"min low start from", [rows]float64{2, 4, 6}},
	{"max high end to", [rows]float64{40, 60, 80}},
}

// number returns a number that suits a field's name, moved within the schema's bounds.
func number(n node, f field, turn int) (any, bool) {
	values := quantityOf(n, f)
	value := values[turn%rows] + float64(turn/rows)*math.Ceil(math.Abs(values[2]-values[0])+1)
	step, _ := n.number("multipleOf")
	if n.kind() == "integer" && (step < 1 || step != math.Trunc(step)) {
		step = 1
	}
	low, high := bounds(n, step)
	switch {
	case low > high:
		return nil, false
	case low <= value && value <= high:
	case high-low < 1e9:
		value = low + (high-low)*[]float64{0.5, 0.75, 0.25}[turn%rows]
	case value < low:
		value = low + float64(turn)*max(step, 1)
	default:
		value = max(low, high-float64(turn)*max(step, 1))
	}
	if step > 0 {
		value = min(max(math.Round(value/step)*step, low), high)
	}
	if rounded := math.Round(value*1e6) / 1e6; low <= rounded && rounded <= high { // without the noise of binary fractions
		value = rounded
	}
	return value, !math.IsInf(value, 0) && !math.IsNaN(value)
}

func quantityOf(n node, f field) [rows]float64 {
	whole := n.kind() == "integer"
	if whole && f.name.has("total") && !f.listed {
		return [rows]float64{rows, rows, rows}
	}
	for i := range f.name {
		for _, q := range quantities {
			isFraction := q.values[0] > 0 && q.values[0] < 1
			if isOneOf(f.name[len(f.name)-1-i], q.words) && (!whole || !isFraction) {
				return q.values
			}
		}
	}
	return [rows]float64{12, 27, 19}
}

// bounds returns the least and the greatest value that a schema admits, as multiples of step unless that is zero.
func bounds(n node, step float64) (low, high float64) {
	margin := 0.01
	if step > 0 {
		margin = step / 2
	}
	low, high = math.Inf(-1), math.Inf(1)
	if bound, ok := n.number("minimum"); ok {
		low = bound
	}
	if bound, ok := n.number("exclusiveMinimum"); ok {
		low = max(low, bound+margin)
	}
	if bound, ok := n.number("maximum"); ok {
		high = bound
	}
	if bound, ok := n.number("exclusiveMaximum"); ok {
		high = min(high, bound-margin)
	}
	if step > 0 {
		low, high = math.Ceil(low/step)*step, math.Floor(high/step)*step
	}
	return low, high
}
