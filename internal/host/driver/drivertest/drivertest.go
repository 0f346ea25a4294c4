// Package drivertest starts a browser for a test.
package drivertest

import (
	"testing"

	"mcpapp/internal/host/browser"
	"mcpapp/internal/host/driver"
)

// Start returns a driver that lasts as long as the test. It skips the test
// under -short, and otherwise fails it if there is no browser.
func Start(t *testing.T) *driver.Driver {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	paths, err := browser.Find()
	if err != nil {
		t.Fatal(err)
	}
	d, err := driver.Start(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}
