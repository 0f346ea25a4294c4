package schema

import (
	"encoding/base64"
	"errors"
	"math"
	"net/netip"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	uriText   = `(?:[\w.~:/?#\[\]@!$&'()*+,;=-]|%[0-9a-f]{2})`
	hostLabel = `[a-z0-9](?:[a-z0-9-]*[a-z0-9])?`
	mailAtom  = "[\\w!#$%&'*+/=?^`{|}~-]+"
	clock     = `(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)`
)

// formats are those that the official client asserts, each at most as strict as it is there.
// The validator's own follow the RFCs, and so refuse values that hosts accept.
var formats = map[string]func(value any) bool{
	"date":          ofText(isDate),
	"time":          ofText(matches(clock)),
	"date-time":     ofText(func(s string) bool { return len(s) > 10 && isDate(s[:10]) && isTimeOfDate(s[10:]) }),
	"duration":      ofText(matches(`(?-i)P(?:\d+W|(?:\d+[YMD])*(?:\d+[YMD]|T(?:\d+[HMS])+))`)),
	"uri":           ofText(matches(`[a-z][a-z0-9+.-]*:` + uriText + `+`)),
	"uri-reference": ofText(matches(`(?:"|` + uriText + `)*`)),
	"url":           ofText(matches(`(?:https?|ftp)://\S+`)),
	"email":         ofText(matches(mailAtom + `(?:\.` + mailAtom + `)*@(?:` + hostLabel + `\.)+` + hostLabel)),
	"hostname":      ofText(matches(hostLabel + `(?:\.` + hostLabel + `)*\.?`)),
	"uuid":          ofText(matches(`(?:urn:uuid:)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)),
	"json-pointer":  ofText(matches(`(?:/(?:[^~/]|~[01])*)*`)),
	"ipv4":          ofText(func(s string) bool { return addressOf(s).Is4() }),
	"ipv6":          ofText(func(s string) bool { return addressOf(s).Is6() && addressOf(s).Zone() == "" }),
	"byte":          ofText(isBase64),
	"int32":         ofNumbers(func(n float64) bool { return n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32 }),
	"int64":         ofNumbers(func(n float64) bool { return n == math.Trunc(n) }),
}

var (
	errFormat    = errors.New("wrong format")
	isTimeOfDate = matches(`[t\s]` + clock)
)

func formatNamed(name string) *jsonschema.Format {
	return &jsonschema.Format{Name: name, Validate: func(value any) error {
		if !formats[name](value) {
			return errFormat
		}
		return nil
	}}
}

func ofText(valid func(string) bool) func(any) bool {
	return func(value any) bool {
		text, ok := value.(string)
		return !ok || valid(text)
	}
}

func ofNumbers(valid func(float64) bool) func(any) bool {
	return func(value any) bool {
		number, ok := value.(float64)
		return !ok || valid(number)
	}
}

// matches compiles its expression on first use, since most runs meet no format.
func matches(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + expression + `)$`) })
	return func(text string) bool { return compiled().MatchString(text) }
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func addressOf(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	return address
}

// isBase64 passes any text of several lines, as the official client all but does.
func isBase64(text string) bool {
	_, err := base64.StdEncoding.DecodeString(text)
	return err == nil || strings.ContainsAny(text, "\r\n")
}
