package profile

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/web/feature"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/hosts.md")

const (
	docFile   = "../../../docs/hosts.md"
	docMarker = "<!-- The rest is written by: go test ./internal/host/profile -update -->\n"
	// compiled is the date on which the table was last compared with its sources.
	compiled = "2026-12-31"
)

func TestDocMatchesTheTable(t *testing.T) {
	doc, err := os.ReadFile(docFile)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(doc), docMarker)
	want := prose + docMarker + docTable() + docSources()
	if *update {
		if err := os.WriteFile(docFile, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(doc) != want {
		t.Error("docs/hosts.md is out of date: run go test ./internal/host/profile -update")
	}
}

func docTable() string {
	var b strings.Builder
	row := func(label string, cell func(*Host) string) {
		fmt.Fprintf(&b, "| %s |", label)
		for _, p := range All() {
			fmt.Fprintf(&b, " %s |", cmp.Or(cell(p), "none"))
		}
		b.WriteString("\n")
	}
	list := func(items []string) string { return strings.ReplaceAll(strings.Join(items, ", "), "allow-", "") }
	number := func(n int) string { return map[bool]string{true: "?", false: fmt.Sprint(n)}[n == 0] }
	parts := map[ModelParts]string{
		UnknownParts: "?", ContentOnly: "`content`", BothParts: "both",
		StructuredFirst: "`structuredContent`, if any, in place of the text",
	}

	b.WriteString("\n## Profiles\n\n")
	row("", func(p *Host) string { return "`" + p.Name + "`" })
	row("---", func(*Host) string { return "---" })
	for _, f := range []feature.Feature{
		feature.Eval, feature.Wasm, feature.BlobWorker, feature.BlobScript, feature.BlobImage, feature.DataFont, feature.DataFetch,
	} {
		row(f.Title(), func(p *Host) string {
			if slices.Contains(p.Unknown, f) {
				return "?"
			}
			return map[bool]string{true: "blocked", false: "allowed"}[p.Blocks(f, nil)]
		})
	}
	row("`csp` keys ignored", func(p *Host) string {
		return list(p.Ignores) + onlyIf(p.FramesOnlyFor != "", "; frames load for "+p.FramesOnlyFor)
	})
	row("`openai/` keys of a resource", func(p *Host) string { return strings.ReplaceAll(list(p.VendorKeys), "openai/", "") })
	row("`window.openai`", func(p *Host) string {
		return onlyIf(p.OpenAI, "yes") + onlyIf(p.WithoutOpenAI != nil, ", without "+list(p.WithoutOpenAI))
	})
	row("Sandbox flags beyond scripts and same-origin", func(p *Host) string { return cmp.Or(onlyIf(p.unknownSandbox, "?"), list(p.Sandbox[2:])) })
	row("Permissions granted", func(p *Host) string {
		return list(p.Permissions) + onlyIf(p.IOSPermissions != nil, "; on iOS also "+list(p.IOSPermissions))
	})
	row("Display modes", func(p *Host) string {
		return list(p.DisplayModes) + onlyIf(p.FullscreenNeedsAction, " (after a click or key press)")
	})
	for _, request := range Requests() {
		row("`"+string(request)+"`", func(p *Host) string {
			return cmp.Or(onlyIf(slices.Contains(p.unknownRequests, request), "?"), onlyIf(!p.Offers(request), "refused"),
				onlyIf(slices.Contains(p.Unannounced, request), "works, unannounced"), "offered")
		})
	}
	row("Limits on a message", func(p *Host) string {
		return cmp.Or(onlyIf(p.KeepsFirstText, "its first text"), list(p.MessageTypes)) + onlyIf(p.MaxMessageChars > 0, fmt.Sprintf(", %d characters", p.MaxMessageChars))
	})
	row("Never sent to a view", func(p *Host) string {
		var unsent []string
		for _, notice := range p.Unsent {
			unsent = append(unsent, strings.TrimPrefix(string(notice), "ui/notifications/"))
		}
		return list(append(unsent, p.Untold...))
	})
	row("Sample width, px", func(p *Host) string { return number(p.Width) })
	row("Height cap, px", func(p *Host) string { return number(p.MaxHeight) })
	row("Of a result, the model sees", func(p *Host) string { return parts[p.ResultParts] })
	row("Of a context update, it sees", func(p *Host) string {
		if !p.Offers(UpdateContext) {
			return "nothing"
		}
		return parts[p.ContextParts]
	})
	row("Result limit, characters", func(p *Host) string { return number(p.MaxResultChars) })
	row("View limit, bytes", func(p *Host) string { return number(p.MaxViewBytes) })
	return b.String()
}

func onlyIf(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func docSources() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n## Sources\n\nCompiled on %s. Vendors' documents and source revisions carry no date.\n\n", compiled)
	b.WriteString("| Host | Fact | Source | Date |\n| --- | --- | --- | --- |\n")
	for _, p := range All() {
		for _, source := range p.Sources {
			fmt.Fprintf(&b, "| `%s` | %s | <%s> | %s |\n", p.Name, source.Supports, source.URL, source.Date)
		}
	}
	return b.String()
}
