//go:build !windows

package term

import "io"

func enableEscapes(io.Writer) {}
