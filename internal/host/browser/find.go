package browser

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"mcpapp/internal/diag"
)

// EnvVar is the environment variable that names the browser.
const EnvVar = "MCPAPP_BROWSER"

// ErrNotFound says that no browser is installed, and none was named.
var ErrNotFound = errors.New("no Chrome, Chromium or Edge was found")

// Find returns the path of the browser that [EnvVar] names, or else those of all
// on PATH or in this system's usual places, best first.
func Find() ([]string, error) {
	if named := os.Getenv(EnvVar); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return nil, diag.Errorf("%s names %s, which cannot be run: %w", EnvVar, named, errors.Unwrap(err)).
				WithHelp("set it to the program file of Chrome, Chromium or Edge, or unset it")
		}
		return []string{path}, nil
	}
	var paths []string
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(candidate); err == nil {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil, ErrNotFound
	}
	return paths, nil
}

// candidates lists the names and paths to try on a system, best first.
func candidates(system string, getenv func(string) string) []string {
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"chrome-headless-shell", "chromium-headless-shell", "microsoft-edge", "msedge", "brave-browser",
	}
	switch system {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"} {
			for _, root := range []string{"/", getenv("HOME")} {
				names = append(names, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, program := range []string{
			"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
			"Microsoft/Edge/Application/msedge.exe", "BraveSoftware/Brave-Browser/Application/brave.exe",
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := getenv(variable); root != "" {
					names = append(names, filepath.Join(root, program))
				}
			}
		}
	default:
		names = append(names, "/opt/google/chrome/chrome", "/snap/bin/chromium")
	}
	return names
}
