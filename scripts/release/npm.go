package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
)

//go:embed launcher.mjs
var launcher []byte

// An npmPackage is a package.json and the files beside it.
//
// The launcher depends optionally on one package for each platform, and npm
// installs only the one whose "os" and "cpu" fit. No install script is needed.
type npmPackage struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	License              string            `json:"license"`
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	PreferUnplugged      bool              `json:"preferUnplugged,omitempty"` // Yarn cannot run a binary from a zip

	files files
}

// nodeNames turns Go's names for systems and processors into Node's.
var nodeNames = strings.NewReplacer("windows", "win32", "amd64", "x64")

func (p platform) packageName() string { return nodeNames.Replace("mcpapp-" + p.os + "-" + p.arch) }

func launcherPackage(version string) npmPackage {
	dependencies := map[string]string{}
	for _, p := range platforms {
		dependencies[p.packageName()] = version
	}
	return npmPackage{
		Name:                 "mcpapp",
		Version:              version,
		Description:          summary,
		License:              licence,
		Bin:                  map[string]string{"mcpapp": "launcher.mjs"},
		OptionalDependencies: dependencies,
		files:                files{"launcher.mjs": {data: launcher, executable: true}},
	}
}

func platformPackage(version string, p platform, binary file) npmPackage {
	return npmPackage{
		Name:            p.packageName(),
		Version:         version,
		Description:     "The mcpapp binary for " + p.os + "/" + p.arch,
		License:         licence,
		OS:              []string{nodeNames.Replace(p.os)},
		CPU:             []string{nodeNames.Replace(p.arch)},
		PreferUnplugged: true,
		files:           files{"mcpapp" + p.extension(): binary},
	}
}

// pack returns the tarball that `npm pack` would make. It is written here so
// that a binary is executable even if the release is built on Windows.
func (p npmPackage) pack() (file, error) {
	manifest, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return file{}, err
	}
	p.files["package.json"] = file{data: manifest}

	var tarball bytes.Buffer
	compressor := gzip.NewWriter(&tarball)
	archive := tar.NewWriter(compressor)
	for _, name := range p.files.names() {
		f := p.files[name]
		if err := archive.WriteHeader(&tar.Header{Name: "package/" + name, Mode: int64(f.mode()), Size: int64(len(f.data))}); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err = errors.Join(archive.Close(), compressor.Close())
	return file{data: tarball.Bytes()}, err
}
