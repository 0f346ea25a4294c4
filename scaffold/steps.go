package scaffold

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"mcpapp/internal/app/views"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/internal/project/blueprint"
	"mcpapp/internal/sys/proc"
)

const nodeToolchain = "Node 20 or later"

// A step is one thing to do in a new project before it can run.
type step struct {
	command string   // how a user would do it in a shell
	makes   []string // the files and folders that it would replace
	run     func(ctx context.Context, dir string) error
}

func commandsOf(steps []step) (commands []string) {
	for _, s := range steps {
		commands = append(commands, s.command)
	}
	return commands
}

func installSteps(plan blueprint.Blueprint) []step {
	var steps []step
	switch plan.Server {
	case "go":
		// Compiling the SDK now, rather than just downloading it, makes the server's first start quick.
		steps = append(steps, program("Go 1.25 or later", "go", "build", "./server"))
	case "python":
		steps = append(steps, pythonSteps()...)
	}
	if plan.NPM() {
		npm := program(nodeToolchain, "npm", "install")
		npm.makes = []string{"package-lock.json", "node_modules"}
		steps = append(steps, npm)
	}
	return steps
}

func bundleStep() step {
	return step{command: "mcpapp bundle", makes: []string{"dist/view.html"}, run: func(ctx context.Context, dir string) error {
		p, err := project.Load(filepath.Join(dir, project.FileName))
		if err != nil {
			return err
		}
		return bundle(ctx, p)
	}}
}

func bundle(ctx context.Context, p *project.Project) error {
	builder := views.New(p, views.Options{Strict: true})
	defer builder.Close()
	_, err := builder.Build(ctx)
	return err
}

// program returns the step that runs argv, for which the user needs a toolchain.
func program(toolchain string, argv ...string) step {
	command := strings.Join(argv, " ")
	return step{command: command, run: func(ctx context.Context, dir string) error {
		return runProgram(ctx, dir, toolchain, argv)
	}}
}

func runProgram(ctx context.Context, dir, toolchain string, argv []string) error {
	var output proc.Tail
	cmd := proc.Command(dir, argv)
	cmd.Stdout, cmd.Stderr = &output, &output
	err := proc.Run(ctx, cmd)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, exec.ErrNotFound):
		return diag.Errorf("%s is not on PATH", argv[0]).WithHelp("install %s", toolchain)
	}
	return fmt.Errorf("%w\n%s", err, output.String())
}

// runSteps runs steps in order, and returns the one that fails with all after it.
func runSteps(ctx context.Context, dir string, steps []step, progress func(string)) (undone []step, err error) {
	for i, s := range steps {
		if progress != nil {
			progress(s.command)
		}
		if err := s.run(ctx, dir); err != nil {
			return steps[i:], fmt.Errorf("`%s` failed: %w", s.command, err)
		}
	}
	return nil, nil
}
