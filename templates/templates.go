// Package templates embeds the parts that mcpapp init composes a project from.
//
// The folder base holds what all templates share, add holds what mcpapp add writes
// and prints, and every other folder is a template. Each has a subfolder for each
// server language, one for each kind of view, and common for the rest. See docs/templates.md.
package templates

import "embed"

// FS holds the parts. Its layout is not a stable interface.
//
//go:embed all:add all:base all:starter all:jobs all:rooms
var FS embed.FS
