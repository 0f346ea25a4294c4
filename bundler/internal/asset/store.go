// Package asset embeds the files that a page names by URL: as data: URLs, or,
// for the SVG that a browser will not take from one, as sprites in the page.
package asset

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"
	"sync"

	"mcpapp/bundler/internal/layout"
	"mcpapp/bundler/internal/ledger"
)

// A Store holds the assets of one build. It is safe for concurrent use.
type Store struct {
	site   *layout.Site
	ledger *ledger.Ledger
	minify bool

	mu      sync.Mutex
	urls    map[string]string // by path
	sprites map[string]*sprite
	spent   int // bytes handed out so far
}

// NewStore returns an empty Store, which minifies SVG if told to.
func NewStore(site *layout.Site, l *ledger.Ledger, minify bool) *Store {
	return &Store{site: site, ledger: l, minify: minify, urls: map[string]string{}, sprites: map[string]*sprite{}}
}

// URL returns the URL that stands for a file in the page.
func (s *Store) URL(target layout.Target) (string, error) {
	if layout.Ext(target.Path) == ".svg" && s.needsSprite(target) {
		return s.SpriteURL(target)
	}
	url, err := s.DataURL(target.Path)
	return url + target.Fragment, err
}

// DataURL returns a file as a data: URL. Being base64, it needs no escaping in HTML, CSS or JavaScript.
func (s *Store) DataURL(path string) (string, error) {
	s.mu.Lock()
	url, known := s.urls[path]
	s.mu.Unlock()
	if !known {
		data, err := s.ledger.Read(path)
		if err != nil {
			return "", err
		}
		if s.minify && layout.Ext(path) == ".svg" {
			data = minifySVG(data)
		}
		sniffed, _, _ := strings.Cut(http.DetectContentType(data), ";")
		url = "data:" + cmp.Or(mediaTypes[layout.Ext(path)], sniffed) + ";base64," + base64.StdEncoding.EncodeToString(data)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.urls[path] = url
	// Refusing here, and not once the page is put together, bounds the memory that a build takes.
	if s.spent += len(url); s.spent > ledger.MaxOutputSize {
		return "", ledger.ErrOutputTooLarge()
	}
	return url, nil
}

// An Embedded is a file as it turned out in a page.
type Embedded struct {
	Path   string
	Size   int // of one copy
	Copies int
}

// Embedded lists the assets that output holds. Files with the same content count as one.
func (s *Store) Embedded(output string) []Embedded {
	paths := map[string]string{}
	for path, url := range s.urls {
		if other, ok := paths[url]; !ok || path < other {
			paths[url] = path
		}
	}
	copies := map[string]int{}
	for _, rest := range strings.Split(output, "data:")[1:] {
		if end := strings.IndexFunc(rest, func(r rune) bool { return !strings.ContainsRune(dataURLCharacters, r) }); end >= 0 {
			copies["data:"+strings.TrimSuffix(rest[:end], ",")]++
		}
	}
	var list []Embedded
	for url, path := range paths {
		if copies[url] > 0 {
			list = append(list, Embedded{path, len(url), copies[url]})
		}
	}
	for path, sprite := range s.sprites {
		if n := strings.Count(output, sprite.markup); n > 0 && sprite.markup != "" {
			list = append(list, Embedded{path, len(sprite.markup), n})
		}
	}
	return list
}

const dataURLCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=;,.-"
