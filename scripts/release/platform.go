package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A platform is a GOOS and a GOARCH.
type platform struct{ os, arch string }

var platforms = []platform{
	{"linux", "amd64"},
	{"linux", "arm64"},
	{"darwin", "amd64"},
	{"darwin", "arm64"},
	{"windows", "amd64"},
	{"windows", "arm64"},
}

func (p platform) extension() string {
	if p.os == "windows" {
		return ".exe"
	}
	return ""
}

// goTool runs the go command for the platform, and returns its output.
func (p platform) goTool(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s for %s/%s: %w", args[0], p.os, p.arch, err)
	}
	return output, nil
}

func (p platform) compile(version string) (file, error) {
	dir, err := os.MkdirTemp("", "mcpapp-release-")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "mcpapp")
	ldflags := "-s -w -X mcpapp/internal/version.release=" + version
	if _, err := p.goTool("build", "-trimpath", "-ldflags", ldflags, "-o", binary, "."); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(binary)
	return file{data: data, executable: true}, err
}
