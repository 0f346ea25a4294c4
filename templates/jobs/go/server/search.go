package server

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

const pageSize = 10

type searchInput struct {
	Query    string `json:"query,omitempty" jsonschema:"Words that must all be in the listing, such as: part-time barista."`
	Location string `json:"location,omitempty" jsonschema:"A city, or Remote."`
	Offset   uint   `json:"offset,omitempty" jsonschema:"How many matches to skip, to get the next page."`
}

type similarInput struct {
	ID     string `json:"id" jsonschema:"An ID from search_jobs."`
	Offset uint   `json:"offset,omitempty" jsonschema:"How many matches to skip, to get the next page."`
}

type searchOutput struct {
	Total int   `json:"total" jsonschema:"The number of matches on all pages."`
	Jobs  []job `json:"jobs"`
}

func (b board) search(_ context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, *searchOutput, error) {
	result, out := page(b.matching(in.Query, in.Location), in.Offset)
	if out.Total == 0 {
		result = apps.Text("No job matches. Try fewer or other words, without abbreviations. The locations are: " +
			strings.Join(b.locations(), "; "))
	}
	return result, out, nil
}

func (b board) searchSimilar(_ context.Context, _ *mcp.CallToolRequest, in similarInput) (*mcp.CallToolResult, *searchOutput, error) {
	found, err := b.find(in.ID)
	if err != nil {
		return nil, nil, err
	}
	result, out := page(b.similarTo(found), in.Offset)
	return result, out, nil
}

func page(matches []job, offset uint) (*mcp.CallToolResult, *searchOutput) {
	rest := matches[min(offset, uint(len(matches))):]
	out := &searchOutput{Total: len(matches), Jobs: rest[:min(pageSize, len(rest))]}
	text := []string{fmt.Sprintf("Matches: %d. On this page: %d.", out.Total, len(out.Jobs))}
	for _, j := range out.Jobs {
		text = append(text, j.String())
	}
	return apps.Text(text...), out
}
