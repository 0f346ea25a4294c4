package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// collectLicences returns our licence, and those of the modules in the binaries,
// which ask to go along with every copy.
func collectLicences(chosen []platform) (files, error) {
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, fmt.Errorf("%w: run this from the repository's root", err)
	}
	dirs := map[string]string{}
	for _, p := range chosen {
		listing, err := p.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", ".")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(listing)) {
			module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
			dirs[module] = dir
		}
	}

	var notices bytes.Buffer
	for _, module := range slices.Sorted(maps.Keys(dirs)) {
		text, err := licenceIn(dirs[module])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&notices, "==== %s ====\n\n%s\n", module, text)
	}
	return files{"LICENSE": {data: own}, "THIRD-PARTY-LICENSES": {data: notices.Bytes()}}, nil
}

func licenceIn(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			part, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = append(text, part...)
		}
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence file", dir)
	}
	return text, nil
}
