package views

import (
	"bytes"
	"compress/gzip"
	"io"
)

// GzipSize returns the size of the view under gzip.
func (v *View) GzipSize() int {
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	// Writing to memory cannot fail.
	_, _ = io.WriteString(compressor, v.HTML)
	_ = compressor.Close()
	return compressed.Len()
}
