package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/chromedp/chromedp/kb"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
)

// A Key is a key of the keyboard, with those that are held down beside it.
type Key struct {
	*kb.Key
	Modifiers kb.Modifier
}

var modifiers = map[string]kb.Modifier{"Alt": kb.ModifierAlt, "Control": kb.ModifierCtrl, "Meta": kb.ModifierMeta, "Shift": kb.ModifierShift}

var keys = sync.OnceValue(func() map[string]*kb.Key {
	named := map[string]*kb.Key{"Space": kb.Keys[' ']}
	for _, r := range slices.Backward(slices.Sorted(maps.Keys(kb.Keys))) {
		named[kb.Keys[r].Key] = kb.Keys[r]
	}
	return named
})

// ParseKey reads the name that KeyboardEvent.key gives a key, such as "Enter" or "a", after any modifiers, as in "Shift+Tab".
func ParseKey(name string) (key Key, err error) {
	for {
		held, rest, _ := strings.Cut(name, "+")
		if modifiers[held] == 0 || rest == "" {
			break
		}
		key.Modifiers, name = key.Modifiers|modifiers[held], rest
	}
	if key.Key = keys()[name]; key.Key == nil && utf8.RuneCountInString(name) == 1 {
		key.Key = &kb.Key{Key: name, Text: name}
	}
	if key.Key != nil {
		return key, nil
	}
	help := `name it as KeyboardEvent.key does, such as "Enter", "Escape", "ArrowDown" or "Shift+Tab"; to type text, use "fill"`
	if nearest, ok := suggest.Nearest(name, slices.Sorted(maps.Keys(keys()))); ok {
		help = fmt.Sprintf("did you mean %q?", nearest)
	}
	return Key{}, diag.Errorf("there is no key named %q", name).WithHelp("%s", help)
}
