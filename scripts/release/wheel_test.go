package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

func TestPythonVersion(t *testing.T) {
	for version, want := range map[string]string{
		"1.2.3": "1.2.3", "1.2.3-alpha.1": "1.2.3a1", "1.2.3-beta4": "1.2.3b4", "1.2.3-rc.10": "1.2.3rc10", "1.2.3-dev.2": "1.2.3.dev2",
		"1.2.3-nightly": "",
	} {
		if got, err := pythonVersion(version); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %q, %v, want %q", version, got, err, want)
		}
	}
}

func TestEachPlatformHasAWheel(t *testing.T) {
	for _, p := range platforms {
		w := wheel{"1.2.3", p, file{[]byte("binary"), true}, files{"LICENSE": {data: []byte("terms")}}}
		packed, err := w.pack()
		if err != nil {
			t.Fatal(err)
		}
		archive, err := zip.NewReader(bytes.NewReader(packed.data), int64(len(packed.data)))
		if err != nil {
			t.Fatal(err)
		}
		read := func(name string) string {
			data, err := fs.ReadFile(archive, name)
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}

		const info = "mcpapp-1.2.3.dist-info/"
		var record []byte
		for _, member := range archive.File[:len(archive.File)-1] {
			sum := sha256.Sum256([]byte(read(member.Name)))
			record = fmt.Appendf(record, "%s,sha256=%s,%d\n", member.Name, base64.RawURLEncoding.EncodeToString(sum[:]), member.UncompressedSize64)
		}
		if got, want := read(info+"RECORD"), string(record)+info+"RECORD,,\n"; got != want {
			t.Errorf("%v: RECORD is\n%s\nwant\n%s", p, got, want)
		}
		if script, err := fs.Stat(archive, "mcpapp-1.2.3.data/scripts/mcpapp"+p.extension()); err != nil || script.Mode() != 0o755 {
			t.Errorf("%v: the script is %v, %v", p, script, err)
		}
		for tag := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(w.name(), "mcpapp-1.2.3-py3-none-"), ".whl"), ".") {
			if !strings.Contains(read(info+"WHEEL"), "Tag: py3-none-"+tag+"\n") {
				t.Errorf("%v: WHEEL lacks the tag %q of %s", p, tag, w.name())
			}
		}
		if read(info+"licenses/LICENSE") != "terms" || !strings.Contains(read(info+"METADATA"), "License-File: LICENSE\n") {
			t.Errorf("%v: the licence is missing", p)
		}
	}
}
