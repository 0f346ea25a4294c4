package cmd

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpapp/internal/sys/term"
	"mcpapp/scaffold"
)

func answerInit(ctx context.Context, in io.Reader, opts scaffold.Options) (scaffold.Options, string, error) {
	var screen strings.Builder
	err := askInit(ctx, term.New(in, io.Discard, &screen), &opts)
	return opts, screen.String(), err
}

func TestInitAsksOnlyForWhatIsMissing(t *testing.T) {
	got, screen, err := answerInit(t.Context(), strings.NewReader(" my folder \n7\nROOMS\r\n2\n"), scaffold.Options{Server: "node"})
	if err != nil || got.Dir != "my folder" || got.Template != "rooms" || got.Server != "node" || got.UI != "react" {
		t.Errorf("got %+v, %v", got, err)
	}
	if strings.Contains(screen, "python") || !strings.Contains(screen, "a number from 1 to 3") {
		t.Errorf("the questions were:\n%s", screen)
	}
}

func TestInitSuggestsTheWorkingDirectoryOnlyIfItIsEmpty(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, want := range []string{".", "my-app"} {
		got, _, err := answerInit(t.Context(), strings.NewReader("\n\n\n\n"), scaffold.Options{})
		if err != nil || got.Dir != want || got.Template != "starter" || got.Server != "go" || got.UI != "vanilla" {
			t.Errorf("got %+v, %v, want the defaults in %s", got, err, want)
		}
		if err := os.WriteFile("notes.txt", nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInitReadsAFolderAsAShellWould(t *testing.T) {
	home, err := os.UserHomeDir()
	if err != nil {
		t.Fatal(err)
	}
	for answer, want := range map[string]string{
		"~/code/app": filepath.Join(home, "code", "app"),
		"~draft":     "~draft",
		`"my app"`:   "my app",
	} {
		if got, _, err := answerInit(t.Context(), strings.NewReader(answer+"\n\n\n\n"), scaffold.Options{}); err != nil || got.Dir != want {
			t.Errorf("%s gave %q, %v, want %q", answer, got.Dir, err, want)
		}
	}
}

func TestInitStopsAsking(t *testing.T) {
	if _, screen, err := answerInit(t.Context(), strings.NewReader("a\n"), scaffold.Options{UI: "vue"}); err == nil || screen != "" {
		t.Errorf("with a bad flag: got %v after %q", err, screen)
	}
	if _, _, err := answerInit(t.Context(), strings.NewReader("a\n"), scaffold.Options{}); err == nil {
		t.Error("the end of the input was taken for an answer")
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	if _, _, err := answerInit(ctx, silent, scaffold.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("on an interrupt: got %v", err)
	}
}
