package profile

import (
	"slices"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
)

const (
	self   = csp.Self
	inline = csp.UnsafeInline
	eval   = csp.UnsafeEval
	data   = "data:"
	blob   = "blob:"
)

const (
	claudeAssets = "https://assets.claude.ai"
	jsDelivr     = "https://cdn.jsdelivr.net"
	unpkg        = "https://unpkg.com"
)

var (
	everyMode  = []string{"inline", "fullscreen", "pip"}
	basicFlags = []string{"allow-scripts", "allow-same-origin", "allow-forms"}
	// No real host is known to offer sampling.
	chatRequests  = []Request{OpenLink, DownloadFile, SendMessage, UpdateContext}
	plainBackdrop = Backdrop{"#ffffff", "#1f1f21"}

	inspectorProbes = Source{
		"sandbox flags, permissions, display modes, sample size",
		"https://github.com/MCPJam/inspector/blob/6d550c0/sdk/src/host-config/templates/seed-host-template.ts", "2026-08-19",
	}
)

// specPolicy is what the specification gives a resource that has a csp. A
// directive with no values is 'none' until something is declared for it.
var specPolicy = csp.Policy{
	csp.Default: {},
	csp.Script:  {self, inline},
	csp.Style:   {self, inline},
	csp.Image:   {self, data},
	csp.Media:   {self, data},
	csp.Font:    {self},
	csp.Connect: {self},
	csp.Frame:   {},
	csp.Object:  {},
	csp.BaseURI: {self},
}

var spec = Host{
	Name:   "spec",
	Title:  "the spec's host",
	policy: specPolicy,
	undeclaredPolicy: csp.Policy{
		csp.Default: {},
		csp.Script:  {self, inline},
		csp.Style:   {self, inline},
		csp.Image:   {self, data},
		csp.Media:   {self, data},
		csp.Connect: {},
		csp.Object:  {},
	},
	Sandbox:      basicFlags,
	Permissions:  []string{"camera", "microphone", "geolocation", "clipboardWrite"},
	DisplayModes: everyMode,
	Backdrop:     plainBackdrop,
	offered:      Requests(),
	ResultParts:  ContentOnly,
	ContextParts: BothParts,
	Sources: []Source{
		{"the specification, and its reference host's sandbox flags", "https://github.com/modelcontextprotocol/ext-apps", "2026-01-26"},
	},
}

var claude = Host{
	Name:  "claude",
	Title: "Claude",
	policy: csp.Policy{
		csp.Default: {self},
		csp.Script:  {self, inline, eval, blob, data, claudeAssets},
		csp.Style:   {self, inline, claudeAssets},
		csp.Image:   {self, data, blob, claudeAssets},
		csp.Media:   {self, data, blob, claudeAssets},
		csp.Font:    {self, claudeAssets},
		csp.Worker:  {self, blob, claudeAssets},
		csp.Connect: {self},
		csp.Frame:   {self, blob, data},
		csp.Object:  {},
		csp.BaseURI: {self},
		csp.Form:    {self},
	},
	Ignores:        []string{"frameDomains", "baseUriDomains"},
	DropsSchemes:   true,
	Sandbox:        basicFlags,
	Permissions:    []string{"clipboardWrite"},
	DisplayModes:   []string{"inline", "fullscreen"},
	Width:          720,
	MaxHeight:      5000,
	Backdrop:       Backdrop{"#faf9f5", "#262624"},
	offered:        chatRequests,
	Domain:         HashedDomain,
	ResultParts:    ContentOnly,
	ContextParts:   ContentOnly,
	MaxResultChars: 150_000,
	Sources: []Source{
		{"ui.domain, result size", "https://claude.com/docs/connectors/building/mcp-apps/troubleshooting", ""},
		{"the policy", "https://github.com/steel-dev/steel-mcp-server", "2026-07-31"},
		{"declared data: and blob: are stripped", "https://github.com/anthropics/claude-ai-mcp/issues/375", "2026-05-29"},
		{"frameDomains is ignored", "https://github.com/anthropics/claude-ai-mcp/issues/40", "2026-07-05"},
		{"declared domains are honoured, baseUriDomains is not", "https://github.com/lobu-ai/lobu/pull/2915", "2026-08-19"},
		{"the model is given content only", "https://github.com/blockscout/mcp-server/issues/324", "2026-02-09"},
		{"context updates need content", "https://github.com/anthropics/claude-ai-mcp/issues/34", "2026-01-28"},
		inspectorProbes,
	},
}

var chatGPT = Host{
	Name:  "chatgpt",
	Title: "ChatGPT",
	// No full policy is public. This one blocks only what is known to be blocked.
	policy: csp.Policy{
		csp.Default: {self},
		csp.Script:  {self, inline, eval, blob, data, jsDelivr, unpkg},
		csp.Style:   {self, inline, blob, data, jsDelivr, unpkg},
		csp.Image:   {self, data, blob},
		csp.Media:   {self, data, blob},
		csp.Font:    {self},
		csp.Worker:  {self, blob, data},
		csp.Connect: {self, data, blob},
		csp.Frame:   {self, blob, data},
		csp.Object:  {},
		csp.BaseURI: {self},
	},
	Unknown:      []feature.Feature{feature.Eval, feature.Wasm, feature.BlobWorker, feature.BlobScript, feature.BlobImage, feature.DataFetch},
	Sandbox:      slices.Concat(basicFlags, []string{"allow-popups", "allow-popups-to-escape-sandbox"}),
	Permissions:  []string{"microphone", "clipboardWrite"},
	DisplayModes: everyMode,
	Width:        768,
	Backdrop:     Backdrop{"#ffffff", "#212121"},
	offered:      chatRequests,
	Domain:       OriginDomain,
	VendorKeys:   []string{WidgetCSP, WidgetDomain},
	ResultParts:  BothParts,
	ContextParts: BothParts,
	Sources: []Source{
		{"ui.domain, frameDomains, what the model is given", "https://developers.openai.com/apps-sdk/reference", ""},
		{"no alert, confirm or prompt", "https://developers.openai.com/apps-sdk/guides/security-privacy", ""},
		{"data: fonts load if declared", "https://github.com/anthropics/claude-ai-mcp/issues/375", "2026-05-29"},
		{"developer mode may apply no policy at all", "https://github.com/samson-art/transcriptor-mcp/pull/35", "2026-09-19"},
		inspectorProbes,
	},
}

var vsCode = Host{
	Name:         "vscode",
	Title:        "VS Code",
	policy:       specPolicy,
	Sandbox:      slices.Concat(basicFlags, []string{"allow-downloads", "allow-pointer-lock"}),
	Permissions:  []string{"clipboardWrite"},
	DisplayModes: []string{"inline"},
	Width:        494,
	MaxHeight:    720,
	Backdrop:     Backdrop{"#f8f8f8", "#181818"},
	offered:      chatRequests,
	ResultParts:  StructuredFirst,
	ContextParts: UnknownParts,
	Sources: []Source{
		{"the policy and permissions (chatMcpAppModel.ts)", "https://github.com/microsoft/vscode/tree/047238f", ""},
		{"what the model is given (mcpLanguageModelToolContribution.ts)", "https://github.com/microsoft/vscode/tree/027907c", ""},
		inspectorProbes,
	},
}

var goose = Host{
	Name:  "goose",
	Title: "Goose",
	policy: csp.Policy{
		csp.Default: {},
		csp.Script:  {self, inline},
		csp.Style:   {self, inline},
		csp.Image:   {self, data, blob},
		csp.Media:   {self, data, blob},
		csp.Font:    {self},
		csp.Connect: {self},
		csp.Frame:   {self},
		csp.Object:  {},
		csp.BaseURI: {self},
		csp.Form:    {},
	},
	DropsSchemes: true,
	OriginsOnly:  true,
	Sandbox:      basicFlags,
	DisplayModes: everyMode,
	Width:        1274,
	Backdrop:     plainBackdrop,
	offered:      []Request{OpenLink, SendMessage},
	ResultParts:  UnknownParts,
	MaxViewBytes: 16 << 20,
	Sources: []Source{
		{"the policy, sandbox flags, view size (mcp_app_proxy.rs)", "https://github.com/aaif-goose/goose/tree/2c8e1f1", ""},
		{"no permissions, context updates or downloads (McpAppRenderer.tsx)", "https://github.com/aaif-goose/goose/tree/0243772", ""},
		inspectorProbes,
	},
}
