package views

import (
	"compress/flate"
	"sync"
	"sync/atomic"
)

const (
	gzipFraming = 18 // bytes of header and trailer
	gzipWindow  = 32 << 10
	gzipChunk   = 128 << 10
)

// GzipSize returns the size of the view under gzip. Compressing it in one piece
// would add a tenth to the time of a build, so chunks are compressed side by side,
// each primed with the end of the one before. Joined, they would be one valid stream.
func (v *View) GzipSize() int {
	data := []byte(v.HTML)
	var size byteCounter
	var chunks sync.WaitGroup
	for start := 0; start < len(data); start += gzipChunk {
		chunks.Go(func() {
			// The level is valid and counting cannot fail, so neither can these.
			compressor, _ := flate.NewWriterDict(&size, flate.DefaultCompression, data[max(start-gzipWindow, 0):start])
			_, _ = compressor.Write(data[start:min(start+gzipChunk, len(data))])
			_ = compressor.Flush()
		})
	}
	chunks.Wait()
	return int(size.Load()) + gzipFraming
}

type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}
