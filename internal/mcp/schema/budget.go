package schema

import (
	"errors"
	"time"
)

const (
	maxNesting    = 200     // of a schema or a value
	maxSubschemas = 10_000  // compiling takes quadratic time
	baseSteps     = 200_000 // a value gets one more for each of its bytes
	maxMatchTime  = 2 * time.Second
)

var errCostly = errors.New("checking the value would take too long")

// A budget bounds one validation. Alternatives that refer to their own schema
// take exponential time, and so do some patterns.
type budget struct {
	steps     int           // subschemas that may yet be applied
	matchTime time.Duration // left for patterns
}

// run calls validate with a full budget for a value of size bytes.
// The validator has no way to be stopped, so an empty budget panics out of it.
func (b *budget) run(size int, validate func() error) (err error) {
	*b = budget{steps: baseSteps + size, matchTime: maxMatchTime}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case exhausted:
			err = errCostly
		default:
			panic(r)
		}
	}()
	return validate()
}

type exhausted struct{}

func (b *budget) spend(steps int, matchTime time.Duration) {
	b.steps -= steps
	b.matchTime -= matchTime
	if b.steps < 0 || b.matchTime <= 0 {
		panic(exhausted{})
	}
}

func deeperThan(limit int, value any) bool {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			if limit == 0 || deeperThan(limit-1, item) {
				return true
			}
		}
	case map[string]any:
		for _, item := range v {
			if limit == 0 || deeperThan(limit-1, item) {
				return true
			}
		}
	}
	return false
}
