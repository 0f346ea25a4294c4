package explore

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
)

// FilePrefixes counts the uses of each start of a file name, so that no screenshot replaces another.
type FilePrefixes map[string]int

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN_]+`)

// next returns the start of the file names of a job's screenshots.
func (used FilePrefixes) next(j *job) string {
	words := []string{cmp.Or(j.tool().Name, strings.TrimSuffix(path.Base(j.view.Name()), ".html"))}
	if j.call != nil {
		words = append(words, j.call.Scenario)
	}
	return used.Claim(strings.Join(words, " "))
}

// Claim makes of some text a prefix that is safe on every system, and that it has not given before.
func (used FilePrefixes) Claim(text string) string {
	name := fileWord(text)
	key := strings.ToLower(name) // some file systems ignore letter case
	if used[key]++; used[key] > 1 {
		name += fmt.Sprintf(".%d", used[key])
	}
	return name
}

const maxFileWord = 50

func fileWord(text string) string {
	return fmt.Sprintf("%.*s", maxFileWord, strings.Trim(unsafeInFileName.ReplaceAllString(text, "-"), "-"))
}

// stateWord is as fileWord, but keeps long states apart, such as those that vary two deep fields.
func stateWord(state string) string {
	word := fileWord(state)
	if utf8.RuneCountInString(word) < maxFileWord {
		return word
	}
	return fmt.Sprintf("%s-%08x", word, crc32.ChecksumIEEE([]byte(state)))
}

// inHost returns the name of a state, with that of its host if there are several.
func (j *job) inHost(host *profile.Host, state string) string {
	if len(j.options.Hosts) > 1 {
		return host.Name + "-" + state
	}
	return state
}

// numbered returns the name of the nth state of a kind.
func numbered(state string, n int) string {
	if n == 1 {
		return state
	}
	return fmt.Sprintf("%s-%d", state, n)
}

// screenshot returns the way to save a picture under the name of a state, or nil if none is wanted.
func (j *job) screenshot(state string) driver.SaveScreenshot {
	if j.options.Album == nil || state == "" {
		return nil
	}
	return func(png []byte, pending bool) (string, error) {
		name := j.screenshotPrefix + "-" + stateWord(state)
		if j.options.Old {
			name = "old." + name
		}
		if pending {
			name += "-pending"
		}
		return j.options.Album.Save(name, png)
	}
}

// atRest returns a way to save that leaves out the picture of a call in flight.
func atRest(save driver.SaveScreenshot) driver.SaveScreenshot {
	if save == nil {
		return nil
	}
	return func(png []byte, pending bool) (string, error) {
		if pending {
			return "", nil
		}
		return save(png, false)
	}
}
