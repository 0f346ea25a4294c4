package project

import (
	"path/filepath"
	"slices"
	"strings"
)

// setDefaultOuts puts each view that has no Out under dist. Entries that would
// meet there keep the folders that tell them apart, and no other does.
func (p *Project) setDefaultOuts() {
	unplaced := slices.DeleteFunc(slices.Clone(p.Views), func(view View) bool { return view.Out != "" })
	for i, view := range p.Views {
		if view.Out == "" {
			namesakes := slices.DeleteFunc(slices.Clone(unplaced), func(other View) bool {
				return filepath.Base(other.Entry) != filepath.Base(view.Entry)
			})
			p.Views[i].Out = filepath.Join(p.Dir, "dist", DistinctName(view.Entry, namesakes))
		}
	}
}

// DistinctName returns the path of entry from the folder that holds all the views' entries of its name.
func DistinctName(entry string, views []View) string {
	dir := filepath.Dir(entry)
	for _, other := range views {
		for strings.EqualFold(filepath.Base(other.Entry), filepath.Base(entry)) && dir != filepath.Dir(dir) &&
			!strings.HasPrefix(other.Entry, dir+string(filepath.Separator)) {
			dir = filepath.Dir(dir)
		}
	}
	return strings.TrimPrefix(entry, dir)
}
