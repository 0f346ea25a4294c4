// Package browser runs a headless Chromium that has no network of its own.
//
// No name or address resolves in it. Each tab's requests are handed to a gate,
// which makes the ones it admits on the browser's behalf. So whatever the gate does
// not see, such as a WebSocket, a popup or the browser's own traffic, goes nowhere.
package browser

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/proc"
)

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
	temp     string
	rootUsed atomic.Bool
}

// Launch starts the first of some browsers that can. On Ubuntu 24.04, for one, AppArmor denies an unpackaged
// Chromium its sandbox, and grants it to Chrome. ctx bounds only the start: the caller must call Close.
func Launch(ctx context.Context, paths []string) (*Browser, error) {
	var first error
	for _, path := range paths {
		b, err := launch(ctx, path)
		if err == nil {
			return b, nil
		}
		if first = cmp.Or(first, err); ctx.Err() != nil {
			break
		}
	}
	return nil, first
}

func launch(ctx context.Context, path string) (*Browser, error) {
	temp, err := makeTempDir()
	if err != nil {
		return nil, diag.Errorf("cannot make a folder for the browser: %w", err).WithHelp("set TMPDIR to a folder that can be written")
	}
	var output proc.Tail
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(ctx), optionsFor(path, temp, &output)...)
	silent := func(string, ...any) {}
	root, cancel := chromedp.NewContext(allocator,
		chromedp.WithRuntimeDisabled(), chromedp.WithLogf(silent), chromedp.WithErrorf(silent))
	b := &Browser{root: root, temp: temp, stop: sync.OnceFunc(func() { cancel(); stop() })}

	keep := context.AfterFunc(ctx, b.stop)
	_, err = chromedp.CallBrowser(root, browser.SetDownloadBehavior,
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

// makeTempDir makes a folder for the browser's temporary files, which it leaves behind
// when it is killed. One is a socket, and it will not start if that one's path is long.
func makeTempDir() (string, error) {
	const longestParent = 36
	parent := os.TempDir()
	if len(parent) > longestParent && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "mcpapp")
}

func optionsFor(path, temp string, output io.Writer) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.CombinedOutput(output),
		chromedp.Env("TMPDIR="+temp, "MAC_CHROMIUM_TMPDIR="+temp, "BREAKPAD_DUMP_LOCATION="+temp),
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
	return options
}

// Close kills the browser, which is quicker than asking and works on one that hangs.
// It returns once its processes and its files are gone.
func (b *Browser) Close() {
	b.stop()
	_ = os.RemoveAll(b.temp) // nothing could be done about a failure, and the system clears such folders
}
