// Mcpapp scaffolds, bundles, lints and previews MCP Apps.
package main

import (
	"os"

	"mcpapp/cmd"
)

func main() {
	os.Exit(cmd.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
