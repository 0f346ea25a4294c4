package profile

import (
	"slices"

	"mcpapp/internal/mcp/protocol"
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
	claudeDocs   = "https://claude.com/docs/connectors/building/mcp-apps/"
)

var (
	withoutPip    = []string{"inline", "fullscreen"}
	basicFlags    = []string{"allow-scripts", "allow-same-origin", "allow-forms"}
	popupFlags    = []string{"allow-popups", "allow-popups-to-escape-sandbox"}
	onlyText      = []string{"text"}
	withoutAudio  = []string{"text", "image", "resource", "resource_link"}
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
	Sandbox:            basicFlags,
	Permissions:        []string{"camera", "microphone", "geolocation", "clipboardWrite"},
	DisplayModes:       protocol.DisplayModes,
	HeedsPreferredMode: true,
	Backdrop:           plainBackdrop,
	offered:            Requests(),
	ResultParts:        ContentOnly,
	ContextParts:       BothParts,
	Sources: []Source{
		{"the specification, and its reference host's sandbox flags", "https://github.com/modelcontextprotocol/ext-apps", "2026-01-26"},
		{"view state, and a resource's display modes (spec.types.d.ts)", "https://www.npmjs.com/package/@modelcontextprotocol/ext-apps/v/2.2.0", ""},
	},
}

var claude = Host{
	Name:      "claude",
	Title:     "Claude",
	UserAgent: "Claude-User",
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
	Ignores:            []string{"frameDomains", "baseUriDomains"},
	FramesOnlyFor:      "a Verified connector, or a custom one in some organizations",
	DropsSchemes:       true,
	NeedsScheme:        true,
	Sandbox:            basicFlags,
	Permissions:        []string{"clipboardWrite"},
	IOSPermissions:     []string{"camera", "microphone"},
	DisplayModes:       withoutPip,
	HeedsPreferredMode: true,
	Width:              720,
	MaxHeight:          5000,
	Backdrop:           Backdrop{"#faf9f5", "#262624"},
	offered:            chatRequests,
	unknownRequests:    append([]Request{SetViewState}, listings...),
	Messaging:          Messaging{MessageTypes: onlyText, MaxMessageChars: 8000, FullscreenNeedsAction: true, PanelWidth: 320},
	Domain:             HashedDomain,
	ResultParts:        ContentOnly,
	ContextParts:       ContentOnly,
	MaxResultChars:     150_000,
	Sources: []Source{
		{"ui.domain, result size", claudeDocs + "troubleshooting", ""},
		{"full screen needs a click, the preferred mode, the side panel", claudeDocs + "display-modes", ""},
		{"the limits on a message", claudeDocs + "send-messages", ""},
		{"frameDomains", claudeDocs + "embedded-sites", ""},
		{"an entry needs a scheme, permissions on iOS", claudeDocs + "design-guidelines", ""},
		{"servers tell it by its User-Agent", "https://www.npmjs.com/package/skybridge/v/2.0.0", ""},
		{"the policy", "https://github.com/steel-dev/steel-mcp-server", "2026-07-31"},
		{"declared data: and blob: are stripped", "https://github.com/anthropics/claude-ai-mcp/issues/375", "2026-05-29"},
		{"declared domains are honoured, baseUriDomains is not", "https://github.com/lobu-ai/lobu/pull/2915", "2026-08-19"},
		{"the model is given content only", "https://github.com/blockscout/mcp-server/issues/324", "2026-02-09"},
		{"context updates need content", "https://github.com/anthropics/claude-ai-mcp/issues/34", "2026-01-28"},
		inspectorProbes,
	},
}

// unknownCode is for a host whose policy is not public.
var unknownCode = []feature.Feature{feature.Eval, feature.Wasm, feature.BlobWorker, feature.BlobScript, feature.BlobImage, feature.DataFetch}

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
	Unknown:         unknownCode,
	Sandbox:         slices.Concat(basicFlags, popupFlags),
	Permissions:     []string{"microphone", "clipboardWrite"},
	DisplayModes:    withoutPip,
	Width:           768,
	Backdrop:        Backdrop{"#ffffff", "#212121"},
	offered:         chatRequests,
	unknownRequests: append([]Request{SetViewState}, listings...),
	Messaging: Messaging{
		MessageTypes: withoutAudio, ContextTypes: withoutAudio, Unsent: []Notice{ViewToolCall}, OpenAI: true, ReadsAccessible: true,
	},
	Domain:       OriginDomain,
	VendorKeys:   []string{protocol.WidgetCSPKey, protocol.WidgetDomainKey, protocol.WidgetBorderKey, protocol.OpenAIUIKey},
	ResultParts:  BothParts,
	ContextParts: BothParts,
	Sources: []Source{
		{"ui.domain, frameDomains, window.openai, what the model is given", "https://developers.openai.com/plugins/reference", ""},
		{"no pip, audio or view tools; openai/ui", "https://github.com/openai/mcp-extensions/blob/100a46d/docs/spec.md", ""},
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
	offered:      append([]Request{Sample}, chatRequests...),
	Messaging:    Messaging{Unannounced: []Request{SendMessage, Sample}},
	ResultParts:  StructuredFirst,
	ContextParts: BothParts,
	Sources: []Source{
		{"the policy, permissions, requests, context updates (chatMcpAppModel.ts)", "https://github.com/microsoft/vscode/tree/047238f", ""},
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
	DisplayModes: protocol.DisplayModes,
	Width:        1274,
	Backdrop:     plainBackdrop,
	offered:      []Request{OpenLink, SendMessage},
	Messaging:    Messaging{RefusesWithResult: true, MessageTypes: onlyText, KeepsFirstText: true},
	ResultParts:  UnknownParts,
	MaxViewBytes: 16 << 20,
	Sources: []Source{
		{"the policy, sandbox flags, view size (mcp_app_proxy.rs)", "https://github.com/aaif-goose/goose/tree/2c8e1f1", ""},
		{"no permissions; requests, and how it refuses them (McpAppRenderer.tsx)", "https://github.com/aaif-goose/goose/tree/0243772", ""},
		inspectorProbes,
	},
}

var copilot = Host{
	Name:  "copilot",
	Title: "Microsoft 365 Copilot",
	// No policy is public. This one blocks only undeclared origins.
	policy: csp.Policy{
		csp.Default: {self},
		csp.Script:  {self, inline, eval, blob, data},
		csp.Style:   {self, inline, blob, data},
		csp.Image:   {self, data, blob},
		csp.Media:   {self, data, blob},
		csp.Font:    {self, data},
		csp.Worker:  {self, blob, data},
		csp.Connect: {self, data, blob},
		csp.Frame:   {self, blob, data},
		csp.Object:  {},
		csp.BaseURI: {self},
	},
	Ignores:         []string{"frameDomains", "baseUriDomains"},
	Unknown:         append([]feature.Feature{feature.DataFont}, unknownCode...),
	Sandbox:         slices.Concat(basicFlags, popupFlags, []string{"allow-downloads"}),
	unknownSandbox:  true,
	DisplayModes:    withoutPip,
	Backdrop:        plainBackdrop,
	offered:         []Request{OpenLink, SendMessage, UpdateContext},
	unknownRequests: append([]Request{DownloadFile}, listings...),
	Messaging: Messaging{
		Unsent: []Notice{PartialInput, Cancellation, ContextChange, Teardown},
		Untold: []string{"availableDisplayModes", "toolInfo"},
		OpenAI: true, WithoutOpenAI: []string{"uploadFile", "selectFiles", "getFileDownloadUrl", "requestModal"},
	},
	VendorKeys:   []string{protocol.WidgetCSPKey},
	ResultParts:  UnknownParts,
	ContextParts: UnknownParts,
	Sources: []Source{
		{"its table of capabilities", "https://github.com/MicrosoftDocs/m365copilot-docs/blob/08475ea/docs/plugin-mcp-apps.md", "2026-04-24"},
	},
}
