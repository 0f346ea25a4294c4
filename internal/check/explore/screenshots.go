package explore

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"mcpapp/internal/host/driver"
	"mcpapp/internal/sys/atomicfile"
)

// usedPrefixes counts the uses of each prefix, so that no job's screenshots replace another's.
type usedPrefixes map[string]int

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN_]+`)

// next returns the start of the file names of a job's screenshots.
func (used usedPrefixes) next(j *job) string {
	words := []string{cmp.Or(j.tool().Name, strings.TrimSuffix(path.Base(j.view.Name()), ".html"))}
	if j.call != nil {
		words = append(words, j.call.Scenario)
	}
	if len(j.options.Hosts) > 1 {
		words = append(words, j.host.Name)
	}
	name := fmt.Sprintf("%.50s", strings.Trim(unsafeInFileName.ReplaceAllString(strings.Join(words, " "), "-"), "-"))
	key := strings.ToLower(name) // some file systems ignore letter case
	if used[key]++; used[key] > 1 {
		name += fmt.Sprintf(".%d", used[key])
	}
	return name
}

// screenshot returns the way to save a picture under the name of a state, or nil if none is wanted.
func (j *job) screenshot(state string) driver.SaveScreenshot {
	if j.options.Screenshots == "" {
		return nil
	}
	return func(png []byte, pending bool) error {
		name := j.screenshotPrefix + "-" + state
		if pending {
			name += "-pending"
		}
		return atomicfile.Write(filepath.Join(j.options.Screenshots, name+".png"), png)
	}
}
