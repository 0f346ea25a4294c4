package client

import (
	"context"
	"net/http"
	"strconv"
	"time"
)

// How far a server's rate limit is waited out, for one request.
const (
	maxRetries   = 4
	maxRetryWait = 30 * time.Second
)

// send makes a request, and makes it again after a 429. That is safe for a
// write too, since the status says that the server did not act on it.
func (l *httpLink) send(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	for retries := 0; ; retries++ {
		response, err := l.transport.RoundTrip(request)
		if err != nil || response.StatusCode != http.StatusTooManyRequests || request.GetBody == nil {
			return response, err
		}
		wait := retryAfter(response.Header.Get("Retry-After"), time.Second<<retries)
		if deadline, ok := ctx.Deadline(); retries == maxRetries || wait > maxRetryWait || ok && time.Until(deadline) < wait {
			return response, nil
		}
		response.Body.Close()
		if err := pause(ctx, wait); err != nil {
			return nil, err
		}
		request = request.Clone(ctx)
		if request.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
}

func retryAfter(header string, fallback time.Duration) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return fallback
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
