package drive

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/atomicfile"
)

// maxScreenshotHeight cuts off the picture of a very long view.
const maxScreenshotHeight = 8000

// albumNames counts the uses of each name, so that no job's screenshots replace another's.
type albumNames map[string]int

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN_]+`)

// albumFor returns the start of the file names of a job's screenshots.
func (used albumNames) albumFor(j *job) string {
	words := []string{strings.TrimSuffix(path.Base(j.view.Name()), ".html")}
	if tool := j.tool(); tool != nil && tool.Name != "" {
		words[0] = tool.Name
	}
	if j.call != nil {
		words = append(words, j.call.Scenario)
	}
	if len(j.Hosts) > 1 {
		words = append(words, j.host.Name)
	}
	name := fmt.Sprintf("%.50s", strings.Trim(unsafeInFileName.ReplaceAllString(strings.Join(words, " "), "-"), "-"))
	key := strings.ToLower(name) // some file systems ignore letter case
	if used[key]++; used[key] > 1 {
		name += fmt.Sprintf(".%d", used[key])
	}
	return name
}

// photograph saves the frame under the name of a state, if screenshots are wanted and the state has a name.
func (m *mount) photograph(ctx context.Context, state string, screen *record.Screen) error {
	if m.Screenshots == "" || state == "" {
		return nil
	}
	var png []byte
	err := m.within(ctx, func(ctx context.Context) (err error) {
		png, err = m.stage.tab.Screenshot(ctx, Width, min(max(screen.Height, 1), maxScreenshotHeight))
		return err
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(m.Screenshots, m.album+"-"+state+".png"), png)
}
