package explore

import (
	"context"
	"errors"
	"fmt"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/mcp/client"
)

// answer takes a view's request to the server, if the app's policy allows.
func (j *job) answer(ctx context.Context, r driver.Request) driver.Answer {
	ctx, cancel := context.WithTimeout(ctx, j.options.Timeout)
	defer cancel()
	result, err := j.options.Server.Forward(ctx, app.Request{Method: r.Method, Params: r.Params, From: app.View})
	if err == nil {
		return driver.Answer{Result: result}
	}
	if refusal, ok := errors.AsType[*client.RPCError](err); ok {
		return driver.Answer{Error: refusal}
	}
	if withheld, ok := errors.AsType[app.Withheld](err); ok {
		return driver.Answer{Withheld: new(diag.Obstacle(withheld))}
	}
	subject := r.Method
	if r.Method == "tools/call" {
		subject = fmt.Sprintf("call of %q", r.Params.Text("name"))
	}
	return driver.Answer{Withheld: &diag.Obstacle{Reason: "the server gave no usable answer to the view's " + subject}}
}
