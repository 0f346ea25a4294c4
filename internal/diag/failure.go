package diag

import (
	"errors"
	"fmt"
)

// A Failure is the error of a command that could not run. It adds a place and
// a way out to an ordinary error.
type Failure struct {
	err   error
	help  string
	place Place
}

// Errorf returns a Failure whose cause is formatted as by [fmt.Errorf].
func Errorf(format string, args ...any) *Failure {
	return &Failure{err: fmt.Errorf(format, args...)}
}

// WithHelp sets the way out, formatted as by [fmt.Sprintf], and returns f.
func (f *Failure) WithHelp(format string, args ...any) *Failure {
	f.help = fmt.Sprintf(format, args...)
	return f
}

// At sets the place and returns f.
func (f *Failure) At(place Place) *Failure {
	f.place = place
	return f
}

func (f *Failure) Error() string { return f.err.Error() }
func (f *Failure) Unwrap() error { return f.err }

// From describes any error as diagnostics: those of the [List] that it wraps,
// or else one with the outermost place and help among its Failures.
func From(err error) []Diagnostic {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	d := Diagnostic{Severity: Error, Message: err.Error()}
	for f, ok := errors.AsType[*Failure](err); ok; f, ok = errors.AsType[*Failure](f.err) {
		if d.Help == "" {
			d.Help = f.help
		}
		if d.File == "" {
			d.Place = f.place
		}
	}
	return []Diagnostic{d}
}
