package term

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a Windows console to act on escape sequences, which the
// classic one otherwise prints as they are.
func enableEscapes(w io.Writer) {
	file, ok := w.(*os.File)
	if !ok {
		return
	}
	console := windows.Handle(file.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) == nil {
		// A console too old for this still shows the text.
		_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}
