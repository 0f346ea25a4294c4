package project

import (
	"os"
	"regexp"
	"testing"
)

func TestDocumentedExamplesLoad(t *testing.T) {
	var doc []byte
	for _, page := range []string{"project-file", "scenarios"} {
		text, err := os.ReadFile("../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		doc = append(doc, text...)
	}
	examples := regexp.MustCompile("(?s)```jsonc\n(.*?)```").FindAllSubmatch(doc, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		inProject(t, string(example[1]))
		if _, err := Load(FileName); err != nil {
			t.Errorf("%v in\n%s", err, example[1])
		}
	}
}
