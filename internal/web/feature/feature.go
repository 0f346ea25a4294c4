// Package feature names the features of a browser that a host may withhold from a view.
// The analyser of a page, the host profiles and the probe all speak of them by these names.
package feature

// A Feature is something that a view may need, and a host's policy or sandbox may take away.
type Feature string

// What a Content Security Policy may block.
const (
	Eval       Feature = "eval"
	Wasm       Feature = "wasm"
	BlobWorker Feature = "blobWorker"
	BlobScript Feature = "blobScript"
	BlobImage  Feature = "blobImage"
	DataFont   Feature = "dataFont"
	DataFetch  Feature = "dataFetch"
)

// What a sandboxed frame may lack.
const (
	Dialog   Feature = "dialog"
	Popup    Feature = "popup"
	Download Feature = "download"
	Link     Feature = "link" // one that is followed in the frame itself
)

// What needs a permission. Each value is the key in _meta.ui.permissions.
const (
	Camera         Feature = "camera"
	Microphone     Feature = "microphone"
	Geolocation    Feature = "geolocation"
	ClipboardWrite Feature = "clipboardWrite"
)

// Signs that a view can do without another feature.
const (
	CopyCommand    Feature = "copyCommand"    // in place of ClipboardWrite
	WorkerFallback Feature = "workerFallback" // in place of BlobWorker
)

var titles = map[Feature]string{
	Wasm:       "WebAssembly",
	BlobWorker: "blob: workers",
	BlobScript: "blob: scripts",
	BlobImage:  "blob: images and media",
	DataFont:   "data: fonts",
	DataFetch:  "fetching data: URLs",
}

// Title names the feature in a sentence.
func (f Feature) Title() string {
	if title, ok := titles[f]; ok {
		return title
	}
	return string(f)
}
