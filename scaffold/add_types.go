package scaffold

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/atomicfile"
	"mcpapp/internal/sys/textfile"
	"mcpapp/scaffold/internal/viewcode"
)

// UpdateTypes generates again the types of a view that [Add] wrote, from its tool as that is now, and
// returns their file. It writes no other, and refuses if that one has lost its mark as generated.
func UpdateTypes(ctx context.Context, opts AddOptions) (file string, changed bool, err error) {
	h, err := openHome(opts)
	if err != nil {
		return "", false, err
	}
	file = h.path(path.Join(viewsFolder, h.Name, viewcode.TypesFile))
	old, err := textfile.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, diag.Errorf("%s does not exist", diag.DisplayPath(file)).WithHelp("name a view that `mcpapp add` wrote, or leave out --update-types to write one")
	} else if err != nil {
		return "", false, err
	}
	tool, neededResult, isGenerated := viewcode.ReadTypes(old)
	if !isGenerated {
		return "", false, diag.Errorf("%s is not marked as generated, so it was left as it is", diag.DisplayPath(file)).
			WithHelp("move your own code to another file, and put back the first line")
	}
	seen, err := h.readTool(ctx, cmp.Or(h.Tool, tool), "")
	if err != nil {
		return "", false, err
	}
	data := viewcode.DataOf(seen.tool, seen.result)
	if neededResult && !data.FromResult && !data.IsDescribed() {
		return "", false, diag.Errorf("the types were left as they are, since they come from a result, and none shows them now: %s", cmp.Or(seen.unanswered, "the result is empty, or no JSON")).
			WithHelp("give the tool an outputSchema, or a scenario whose arguments give data")
	}
	types := data.Types(h.Name)
	if string(types) == strings.ReplaceAll(old, "\r\n", "\n") {
		return file, false, nil
	}
	return file, true, atomicfile.Write(file, types)
}
