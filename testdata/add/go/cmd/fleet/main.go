// Fleet is a server with no view.
package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type van struct {
	Plate  string   `json:"plate"`
	Driver *string  `json:"driver"`
	Km     int      `json:"km"`
	Stops  []string `json:"stops,omitempty"`
}

type fleet struct {
	Depot string `json:"depot"`
	Vans  []van  `json:"vans"`
}

func listVans(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, fleet, error) {
	driver := "Night shift"
	return nil, fleet{"North Quay", []van{{"KX-204", &driver, 48210, []string{"Mill Lane", "Harbour"}}, {"KX-377", nil, 903, nil}}}, nil
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "fleet", Version: "0.1.0"}, nil)

	mcp.AddTool(s, &mcp.Tool{
		Name:        "list_vans",
		Description: "List the depot's vans.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, listVans)
	if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
