// Package browser runs a headless Chromium that has no network of its own.
//
// No name or address resolves in it. Each tab's requests are handed to a gate,
// which makes the ones it admits on the browser's behalf. So whatever the gate does
// not see, such as a WebSocket, a popup or the browser's own traffic, goes nowhere.
package browser

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"mcpapp/internal/diag"
	"mcpapp/internal/proc"
)

// startGrace is how long a start that was interrupted may go on, so that it can be undone in full.
const startGrace = 2 * time.Second

var switches = []string{
	"headless", "no-first-run", "no-default-browser-check", "mute-audio", "hide-scrollbars",
	"password-store=basic", "use-mock-keychain", "disable-dev-shm-usage", "disable-breakpad", "disable-crash-reporter",

	// No network, and nothing that would want one.
	"host-resolver-rules=MAP * ~NOTFOUND", "no-proxy-server", "disable-quic", "no-pings", "block-new-web-contents",
	"webrtc-ip-handling-policy=disable_non_proxied_udp", "force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	"disable-background-networking", "disable-sync", "disable-component-update", "disable-domain-reliability",
	"disable-extensions", "disable-component-extensions-with-background-pages", "disable-default-apps",
	"disable-client-side-phishing-detection", "metrics-recording-only", "deny-permission-prompts",

	// The same rendering on every machine, with WebGL in software.
	"disable-gpu", "enable-unsafe-swiftshader", "force-color-profile=srgb", "force-device-scale-factor=1", "lang=en-US",
	"disable-field-trial-config", "autoplay-policy=no-user-gesture-required",

	// Every tab runs at full speed, with all its frames in one process of its own.
	"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
	"disable-hang-monitor", "disable-ipc-flooding-protection", "disable-site-isolation-trials",
	"enable-features=NetworkServiceInProcess2",
	"disable-features=IsolateSandboxedIframes,OriginKeyedProcessesByDefault,ProcessPerSiteUpToMainFrameThreshold," +
		"SpareRendererForSitePerProcess,BackForwardCache,PaintHolding,Translate,MediaRouter,OptimizationHints," +
		"WebRtcHideLocalIpsWithMdns,AutofillServerCommunication," +
		// Even a headless window would render its toolbar as a web page, at a fifth of a run's cost.
		"InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
}

// A Browser is a running browser with a temporary profile.
type Browser struct {
	root     context.Context // chromedp's, for the tab that the browser starts with
	stop     context.CancelFunc
	profile  string
	rootUsed atomic.Bool
}

// Launch starts the browser at path. ctx bounds only the start: the caller must call Close.
func Launch(ctx context.Context, path string) (*Browser, error) {
	b := &Browser{}
	var output proc.Tail
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.CombinedOutput(&output), chromedp.ModifyCmdFunc(b.noteProfile),
		// Chromium refuses to start its own sandbox as root.
		chromedp.Flag("no-sandbox", os.Getuid() == 0),
	}
	for _, text := range switches {
		if name, value, ok := strings.Cut(text, "="); ok {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(ctx), options...)
	silent := func(string, ...any) {}
	root, cancel := chromedp.NewContext(allocator,
		chromedp.WithRuntimeDisabled(), chromedp.WithLogf(silent), chromedp.WithErrorf(silent))
	b.root, b.stop = root, func() { cancel(); stop() }

	keep := context.AfterFunc(ctx, func() { time.AfterFunc(startGrace, cancel) })
	_, err := chromedp.CallBrowser(root, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDeny})
	if !keep() {
		err = context.Cause(ctx)
	}
	if err != nil {
		b.Close()
		cause, _, _ := strings.Cut(err.Error(), ":\n")
		return nil, diag.Errorf("%s did not start: %s", path, strings.TrimSpace(cause+"\n"+output.String())).
			WithHelp("name another browser in %s, or pass --no-browser", EnvVar)
	}
	return b, nil
}

func (b *Browser) noteProfile(cmd *exec.Cmd) {
	for _, arg := range cmd.Args {
		if dir, ok := strings.CutPrefix(arg, "--user-data-dir="); ok {
			b.profile = dir
		}
	}
}

// Close ends the browser, and returns once its processes and its profile are gone.
func (b *Browser) Close() {
	// Killing is quicker than asking, and works on a browser that hangs. But it leaves
	// the folder of the socket by which a second start would find the first.
	socket, err := os.Readlink(filepath.Join(b.profile, "SingletonSocket"))
	b.stop()
	if err == nil {
		folder := filepath.Dir(socket)
		for _, path := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
			_ = os.Remove(path) // the browser may have been first
		}
	}
}
