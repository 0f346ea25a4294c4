package scaffold

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/proc"
)

const pythonToolchain = "Python 3.11 or later"

// pythonSteps use only what comes with Python itself.
func pythonSteps() []step {
	launcher, interpreter := "python3", ".venv/bin/python"
	if runtime.GOOS == "windows" {
		launcher, interpreter = "py", `.venv\Scripts\python`
	}
	create := func(ctx context.Context, dir string) error {
		python, err := findPython(ctx, dir, launcher)
		if err != nil {
			return err
		}
		return runProgram(ctx, dir, pythonToolchain, []string{python, "-m", "venv", ".venv"})
	}
	install := func(ctx context.Context, dir string) error {
		argv := []string{filepath.Join(dir, interpreter), "-m", "pip", "install", "--quiet", "-e", ".[test]"}
		return runProgram(ctx, dir, pythonToolchain, argv)
	}
	return []step{
		{command: launcher + " -m venv .venv", makes: []string{".venv"}, run: create},
		{command: interpreter + ` -m pip install -e ".[test]"`, run: install},
	}
}

// findPython returns the first Python that is new enough. The usual name often
// belongs to the system's own, older one.
func findPython(ctx context.Context, dir, usual string) (string, error) {
	const check = "import sys; sys.exit(sys.version_info < (3, 11))"
	for _, name := range []string{usual, "python", "python3.14", "python3.13", "python3.12", "python3.11"} {
		if proc.Run(ctx, proc.Command(dir, []string{name, "-c", check})) == nil {
			return name, nil
		}
	}
	return "", cmp.Or[error](ctx.Err(), diag.Errorf("no Python on PATH is new enough").WithHelp("install %s", pythonToolchain))
}
