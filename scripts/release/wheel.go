package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// wheelTags holds the platform tags of each binary. A static one needs no C library, so it
// serves glibc and musl alike. Go 1.26 needs macOS 12.
var wheelTags = map[platform][]string{
	{"linux", "amd64"}:   {"manylinux2014_x86_64", "manylinux_2_17_x86_64", "musllinux_1_1_x86_64"},
	{"linux", "arm64"}:   {"manylinux2014_aarch64", "manylinux_2_17_aarch64", "musllinux_1_1_aarch64"},
	{"darwin", "amd64"}:  {"macosx_12_0_x86_64"},
	{"darwin", "arm64"}:  {"macosx_12_0_arm64"},
	{"windows", "amd64"}: {"win_amd64"},
	{"windows", "arm64"}: {"win_arm64"},
}

var (
	wheelVersion = regexp.MustCompile(`^(\d+\.\d+\.\d+)(?:-(alpha|beta|rc|dev)\.?(\d+))?$`)
	pythonPhases = map[string]string{"alpha": "a", "beta": "b", "rc": "rc", "dev": ".dev"}
)

// pythonVersion spells a semantic version as Python's packages do: 1.2.3-beta.4 is 1.2.3b4.
func pythonVersion(version string) (string, error) {
	parts := wheelVersion.FindStringSubmatch(version)
	if parts == nil {
		return "", fmt.Errorf("a wheel cannot have the version %s: end a prerelease in -alpha.N, -beta.N, -rc.N or -dev.N", version)
	}
	return parts[1] + pythonPhases[parts[2]] + parts[3], nil
}

// A wheel is a Python package that holds no Python. An installer copies its one script,
// the binary itself, into the environment's folder of commands.
type wheel struct {
	version  string // as pythonVersion spells it
	platform platform
	binary   file
	licences files
}

func (w wheel) name() string {
	return fmt.Sprintf("mcpapp-%s-py3-none-%s.whl", w.version, strings.Join(wheelTags[w.platform], "."))
}

func (w wheel) infoFolder() string { return "mcpapp-" + w.version + ".dist-info/" }

// members returns all the wheel's files but RECORD.
func (w wheel) members() files {
	members := files{"mcpapp-" + w.version + ".data/scripts/mcpapp" + w.platform.extension(): w.binary}

	metadata := fmt.Appendf(nil, "Metadata-Version: 2.4\nName: mcpapp\nVersion: %s\nSummary: %s\nLicense-Expression: %s\n", w.version, summary, licence)
	for _, name := range w.licences.names() {
		metadata = fmt.Appendf(metadata, "License-File: %s\n", name)
		members[w.infoFolder()+"licenses/"+name] = w.licences[name]
	}
	members[w.infoFolder()+"METADATA"] = file{data: metadata}

	format := []byte("Wheel-Version: 1.0\nGenerator: mcpapp\nRoot-Is-Purelib: false\n")
	for _, tag := range wheelTags[w.platform] {
		format = fmt.Appendf(format, "Tag: py3-none-%s\n", tag)
	}
	members[w.infoFolder()+"WHEEL"] = file{data: format}
	return members
}

func (w wheel) pack() (file, error) {
	members, recordName := w.members(), w.infoFolder()+"RECORD"
	names := members.names()
	var record []byte
	for _, name := range names {
		data := members[name].data
		sum := sha256.Sum256(data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", name, base64.RawURLEncoding.EncodeToString(sum[:]), len(data))
	}
	members[recordName] = file{data: fmt.Appendf(record, "%s,,\n", recordName)}

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range append(names, recordName) {
		// The earliest date that a zip can hold keeps the checksum the same on every build.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(members[name].mode())
		member, err := archive.CreateHeader(header)
		if err != nil {
			return file{}, err
		}
		if _, err := member.Write(members[name].data); err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return file{data: packed.Bytes()}, err
}
