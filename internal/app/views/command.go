package views

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/proc"
)

// runCommand runs the project's own build in place of the bundler.
func (b *Builder) runCommand(ctx context.Context) error {
	argv, place := b.project.Build.Command, b.project.Place("build", "command")
	var tail proc.Tail
	cmd := proc.Command(b.project.Dir, argv)
	cmd.Stdout = &tail
	if b.options.Log != nil {
		cmd.Stdout = io.MultiWriter(&tail, b.options.Log)
	}
	cmd.Stderr = cmd.Stdout

	err := proc.Run(ctx, cmd)
	exit, hasRun := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case !hasRun:
		return diag.Errorf("cannot run the build command: %w", err).At(place).WithHelp("install %s, or correct the command", argv[0])
	}
	return diag.List{{
		Severity: diag.Error,
		Message:  strings.TrimSpace(fmt.Sprintf("the build command failed with %v\n%s", exit, tail.String())),
		Help:     "run it by itself to see all its output: " + strings.Join(argv, " "),
		Place:    place,
	}}
}
