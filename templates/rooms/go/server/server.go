// Package server shows when meeting rooms are free, and books them.
package server

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

const viewURI = "ui://rooms/view.html"

// New returns a server for the rooms in data, which view displays.
func New(data fs.FS, view string) (*mcp.Server, error) {
	rooms := calendar{yours: map[slot]bool{}}
	if err := apps.ReadJSON(data, "data/rooms.json", &rooms); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "rooms", Version: "0.1.0"}, nil)
	apps.AddView(server, viewURI, view)

	mcp.AddTool(server, &mcp.Tool{
		Name:  "search_rooms",
		Title: "Search rooms",
		Description: "Finds meeting rooms, with their free hours and the user's bookings this week. " +
			"The user sees nothing: render_rooms displays the best of them.",
		Annotations:  apps.ReadOnly("Search rooms"),
		OutputSchema: apps.Schema[searchOutput](),
	}, rooms.search)
	mcp.AddTool(server, &mcp.Tool{
		Name:         "render_rooms",
		Title:        "Show rooms",
		Description:  "Displays rooms to the user, who can book an hour or cancel one. Their IDs come from search_rooms.",
		Annotations:  apps.ReadOnly("Show rooms"),
		Meta:         apps.ShowsView(viewURI),
		InputSchema:  apps.Schema[renderInput](),
		OutputSchema: apps.Schema[renderOutput](),
	}, rooms.render)

	// Hosts hide an app-only tool from the model, so a booking takes the user's click.
	// That is not access control: any client that reaches the server can call it.
	appOnly := mcp.Meta{"ui": map[string]any{"visibility": []string{"app"}}}
	yes, no := true, false
	mcp.AddTool(server, &mcp.Tool{
		Name:        "book_room",
		Title:       "Book a room",
		Description: "Books a room for one hour. Fails if someone else has that hour.",
		Annotations: &mcp.ToolAnnotations{
			Title: "Book a room", ReadOnlyHint: false, DestructiveHint: &no, IdempotentHint: true, OpenWorldHint: &no,
		},
		Meta: appOnly,
	}, rooms.book)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "cancel_booking",
		Title:       "Cancel a booking",
		Description: "Cancels the user's booking of a room for one hour.",
		Annotations: &mcp.ToolAnnotations{
			Title: "Cancel a booking", ReadOnlyHint: false, DestructiveHint: &yes, IdempotentHint: true, OpenWorldHint: &no,
		},
		Meta: appOnly,
	}, rooms.cancel)
	return server, nil
}

type searchInput struct {
	Seats int `json:"seats,omitempty" jsonschema:"The fewest seats that will do."`
}

type searchOutput struct {
	Rooms []availability `json:"rooms"`
}

func (c *calendar) search(_ context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, *searchOutput, error) {
	out := &searchOutput{Rooms: []availability{}}
	var text []string
	for _, r := range c.Rooms {
		if found := c.availabilityOf(r); found.Seats >= in.Seats {
			out.Rooms = append(out.Rooms, found)
			text = append(text, found.String())
		}
	}
	if len(text) == 0 {
		return apps.Text("No room has that many seats."), out, nil
	}
	return apps.Text(text...), out, nil
}

type renderInput struct {
	Rooms []struct {
		ID     string `json:"id" jsonschema:"An ID from search_rooms."`
		Reason string `json:"reason" jsonschema:"One sentence on why this room suits the user."`
	} `json:"rooms" jsonschema:"The rooms to show, best first."`
}

type shownRoom struct {
	availability
	Reason string `json:"reason"`
}

func (s shownRoom) String() string {
	if s.Reason == "" {
		return s.availability.String()
	}
	return s.availability.String() + "\nWhy: " + s.Reason
}

type renderOutput struct {
	week
	Rooms   []shownRoom `json:"rooms"`
	Unknown []string    `json:"unknown" jsonschema:"The IDs that were asked for and match no room."`
}

// render shows what it can: one wrong ID from the model does not cost the user the rest.
func (c *calendar) render(_ context.Context, _ *mcp.CallToolRequest, in renderInput) (*mcp.CallToolResult, *renderOutput, error) {
	out := &renderOutput{week: c.week, Rooms: []shownRoom{}, Unknown: []string{}}
	text := []string{fmt.Sprintf("Rooms are booked by the hour, from %02d:00 to %02d:00.", c.Opens, c.Closes)}
	for _, pick := range in.Rooms {
		r, err := c.find(pick.ID)
		if err != nil {
			out.Unknown = append(out.Unknown, pick.ID)
			continue
		}
		shown := shownRoom{c.availabilityOf(r), strings.TrimSpace(pick.Reason)}
		out.Rooms = append(out.Rooms, shown)
		text = append(text, shown.String())
	}
	if len(out.Rooms) == 0 {
		text = append(text, "No rooms to show.")
	}
	if len(out.Unknown) > 0 {
		text = append(text, "Left out, since search_rooms has no such ID: "+strings.Join(out.Unknown, ", "))
	}
	return apps.Text(text...), out, nil
}

type booking struct {
	Room string `json:"room"`
	span
}

func (c *calendar) book(_ context.Context, _ *mcp.CallToolRequest, in slot) (*mcp.CallToolResult, *booking, error) {
	name, err := c.setBooked(in, true)
	if err != nil {
		return nil, nil, err
	}
	return apps.Text(fmt.Sprintf("Booked %s for %s.", name, in.span())), &booking{in.Room, in.span()}, nil
}

func (c *calendar) cancel(_ context.Context, _ *mcp.CallToolRequest, in slot) (*mcp.CallToolResult, *booking, error) {
	name, err := c.setBooked(in, false)
	if err != nil {
		return nil, nil, err
	}
	return apps.Text(fmt.Sprintf("%s is free on %s.", name, in.span())), &booking{in.Room, in.span()}, nil
}
