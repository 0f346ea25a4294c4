// Package server shows when meeting rooms are free, and books them.
package server

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/templates/base/go/apps"
)

const viewURI = "ui://rooms/view.html"

// New returns a server for the rooms in data, which view displays.
func New(data fs.FS, view string) (*mcp.Server, error) {
	var rooms calendar
	if err := apps.ReadJSON(data, "data/rooms.json", &rooms); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "rooms", Version: "0.1.0"}, nil)
	apps.AddView(server, viewURI, view)

	mcp.AddTool(server, &mcp.Tool{
		Name:        "search_rooms",
		Title:       "Search rooms",
		Description: "Finds meeting rooms and their free hours this week. The user sees nothing: pass the best IDs to render_rooms.",
		Annotations: apps.ReadOnly(),
	}, rooms.search)
	mcp.AddTool(server, &mcp.Tool{
		Name:         "render_rooms",
		Title:        "Show rooms",
		Description:  "Displays each room's week to the user, who can click an hour to book it. Call search_rooms first to get their IDs.",
		Annotations:  apps.ReadOnly(),
		Meta:         apps.ShowsView(viewURI),
		InputSchema:  apps.Schema[renderInput]("rooms"),
		OutputSchema: apps.Schema[renderOutput](),
	}, rooms.render)

	// Hosts hide an app-only tool from the model, so a booking takes the user's click.
	// That is not access control: any client that reaches the server can call it.
	mcp.AddTool(server, &mcp.Tool{
		Name:        "book_room",
		Title:       "Book a room",
		Description: "Books a room for one hour. Fails if that hour is taken.",
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(bool), OpenWorldHint: new(bool)},
		Meta:        mcp.Meta{"ui": map[string]any{"visibility": []string{"app"}}},
	}, rooms.book)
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
	for i := range c.Rooms {
		if found := c.availabilityOf(&c.Rooms[i]); found.Seats >= in.Seats {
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

type renderOutput struct {
	week
	Rooms []shownRoom `json:"rooms"`
}

func (c *calendar) render(_ context.Context, _ *mcp.CallToolRequest, in renderInput) (*mcp.CallToolResult, *renderOutput, error) {
	out := &renderOutput{week: c.week}
	text := []string{fmt.Sprintf("Rooms are booked by the hour, from %02d:00 to %02d:00.", c.Opens, c.Closes)}
	for _, pick := range in.Rooms {
		r, err := c.find(pick.ID)
		if err != nil {
			return nil, nil, err
		}
		shown := shownRoom{c.availabilityOf(r), pick.Reason}
		out.Rooms = append(out.Rooms, shown)
		text = append(text, fmt.Sprintf("%s\nWhy: %s", shown.availability, shown.Reason))
	}
	return apps.Text(text...), out, nil
}

type bookInput struct {
	Room string `json:"room" jsonschema:"The room's ID."`
	Day  string `json:"day" jsonschema:"A day of the week, such as Monday."`
	Hour int    `json:"hour" jsonschema:"The hour at which the booking starts, on a 24-hour clock."`
}

type booking struct {
	Room string `json:"room"`
	span
}

func (c *calendar) book(_ context.Context, _ *mcp.CallToolRequest, in bookInput) (*mcp.CallToolResult, *booking, error) {
	r, err := c.find(in.Room)
	if err != nil {
		return nil, nil, err
	}
	when := span{in.Day, in.Hour, in.Hour + 1}
	switch {
	case !c.isOpen(in.Day, in.Hour):
		return nil, nil, fmt.Errorf("%s is closed on %s", r.Name, when)
	case !c.reserve(r, in.Day, in.Hour):
		return nil, nil, fmt.Errorf("%s is already taken on %s", r.Name, when)
	}
	return apps.Text(fmt.Sprintf("Booked %s for %s.", r.Name, when)), &booking{r.ID, when}, nil
}
