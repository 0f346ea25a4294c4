// Release builds mcpapp for every platform: static binaries, npm packages, wheels,
// the licences of the modules linked in, and checksums. It publishes nothing.
//
// Run it from the repository's root:
//
//	go run ./scripts/release [-o DIR] [-host-only] VERSION
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

// What every package says of itself.
const (
	summary = "Scaffold, bundle, lint and preview MCP Apps"
	licence = "MIT"
)

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	out := flag.String("o", "", "the `folder` to write, which must not exist yet (default dist/VERSION)")
	hostOnly := flag.Bool("host-only", false, "build for this machine's platform alone")
	flag.Parse()
	version := flag.Arg(0)
	if flag.NArg() != 1 || !semanticVersion.MatchString(version) {
		log.Fatal("usage: go run ./scripts/release [-o DIR] [-host-only] VERSION, with a version such as 1.2.3")
	}
	if *out == "" {
		*out = filepath.Join("dist", version)
	}
	if _, err := os.Stat(*out); err == nil {
		log.Fatalf("%s exists already: remove it, or name another folder with -o", *out)
	}
	chosen := platforms
	if *hostOnly {
		chosen = []platform{{runtime.GOOS, runtime.GOARCH}}
	}

	release, err := build(version, chosen)
	if err == nil {
		err = release.write(*out)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*out)
}

// A file is one artefact, or one member of a package.
type file struct {
	data       []byte
	executable bool
}

func (f file) mode() os.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// files maps names to files.
type files map[string]file

func (fs files) names() []string { return slices.Sorted(maps.Keys(fs)) }

func build(version string, chosen []platform) (files, error) {
	forPython, err := pythonVersion(version)
	if err != nil {
		return nil, err
	}
	licences, err := collectLicences(chosen)
	if err != nil {
		return nil, err
	}
	release := maps.Clone(licences)
	packages := []npmPackage{launcherPackage(version)}
	for _, p := range chosen {
		log.Printf("building for %s/%s", p.os, p.arch)
		binary, err := p.compile(version)
		if err != nil {
			return nil, err
		}
		release[fmt.Sprintf("mcpapp-%s-%s-%s%s", version, p.os, p.arch, p.extension())] = binary
		packages = append(packages, platformPackage(version, p, binary))
		w := wheel{forPython, p, binary, licences}
		if release[w.name()], err = w.pack(); err != nil {
			return nil, err
		}
	}
	for _, p := range packages {
		maps.Copy(p.files, licences)
		if release[p.Name+"-"+version+".tgz"], err = p.pack(); err != nil {
			return nil, err
		}
	}

	var sums bytes.Buffer
	for _, name := range release.names() {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(release[name].data), name)
	}
	release["SHA256SUMS"] = file{data: sums.Bytes()}
	return release, nil
}

func (fs files) write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, f := range fs {
		if err := os.WriteFile(filepath.Join(dir, name), f.data, f.mode()); err != nil {
			return err
		}
	}
	return nil
}
