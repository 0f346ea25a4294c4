package rules

// This file tells a view that is written for window.openai, which is one cause of all that other hosts make of it.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
	"mcpapp/internal/web/markup"
)

// An openAIMember is a part of window.openai, with what the official SDK has in its place.
type openAIMember struct {
	name, standard string
	// method is the one that its use sends, if it alone does.
	method string
	// isCommonWord is set if a page may well have the name for another reason.
	isCommonWord bool
}

const noStandardForm = "nothing (test for it first)"

var openAIMembers = []openAIMember{
	{name: "toolInput", standard: "app.ontoolinput"},
	{name: "toolOutput", standard: "app.ontoolresult"},
	{name: "toolResponseMetadata", standard: "the _meta given to app.ontoolresult"},
	{name: "widgetState", standard: "app.getHostContext().viewState"},
	{name: "setWidgetState", standard: "app.setViewState and app.updateModelContext", method: string(profile.SetViewState)},
	{name: "callTool", standard: "app.callServerTool", method: "tools/call"},
	{name: "sendFollowUpMessage", standard: "app.sendMessage", method: string(profile.SendMessage)},
	{name: "requestDisplayMode", standard: "app.requestDisplayMode", method: requestDisplayMode},
	{name: "notifyIntrinsicHeight", standard: "app.sendSizeChanged"},
	{name: "openExternal", standard: "app.openLink", method: string(profile.OpenLink)},
	{name: "requestClose", standard: "app.requestTeardown"},
	{name: "theme", standard: "app.getHostContext().theme", isCommonWord: true},
	{name: "locale", standard: "app.getHostContext().locale", isCommonWord: true},
	{name: "displayMode", standard: "app.getHostContext().displayMode", isCommonWord: true},
	{name: "maxHeight", standard: "app.getHostContext().containerDimensions", isCommonWord: true},
	{name: "safeArea", standard: "app.getHostContext().safeAreaInsets", isCommonWord: true},
	{name: "userAgent", standard: "app.getHostContext().deviceCapabilities", isCommonWord: true},
	{name: "requestModal", standard: noStandardForm},
	{name: "setOpenInAppUrl", standard: noStandardForm},
	{name: "uploadFile", standard: noStandardForm, isCommonWord: true},
	{name: "selectFiles", standard: noStandardForm, isCommonWord: true},
	{name: "getFileDownloadUrl", standard: noStandardForm},
	{name: "requestCheckout", standard: noStandardForm},
}

var (
	readsToolOutput = regexp.MustCompile(`\bopenai\??\.toolOutput\b`)
	// memberName matches a word, and whether it is read from window.openai or handed to a helper that may do that:
	// one that is named for it, or minified.
	memberName    = regexp.MustCompile("((?i:openai)\\w*\\??\\.|(?:(?i:openai)\\w*|[^.\\w][\\w$]{1,3})\\([\"'`])?\\b([a-z]\\w+)")
	missingMember = regexp.MustCompile(`of undefined \(reading '(\w+)'\)|property '(\w+)' of '[^']*openai'|(openai) is not defined`)
)

func lacksOpenAI(host *profile.Host) bool { return !host.OpenAI }

// lackingOpenAI returns the chosen hosts in which a view cannot work since it speaks only through window.openai.
func (p *Pass) lackingOpenAI(view *facts.View) []*profile.Host {
	if !isForOpenAI(view) {
		return nil
	}
	return p.hostsWhere(lacksOpenAI)
}

// failsWithoutOpenAI reports whether a run is in such a host.
func (p *Pass) failsWithoutOpenAI(view *facts.View, run *record.Run) bool {
	return slices.Contains(profile.Names(p.lackingOpenAI(view)), run.Host)
}

func isForOpenAI(view *facts.View) bool {
	if slices.ContainsFunc(view.Runs, func(run *record.Run) bool { return run.Handshake.Greeted && !run.Handshake.ByLayer }) {
		return false
	}
	if speaksThroughLayer(view) || len(view.Runs) > 0 && readsToolOutput.MatchString(view.HTML) {
		return true
	}
	// Without a browser, only the type is evidence enough.
	return (len(view.Runs) > 0 || view.MIMEType() == protocol.OpenAIMIMEType) && protocol.SeemsForOpenAI(view.MIMEType(), view.HTML)
}

func speaksThroughLayer(view *facts.View) bool {
	return slices.ContainsFunc(view.Runs, func(run *record.Run) bool { return run.Handshake.ByLayer })
}

// needsOpenAI returns the one finding for such a view.
func needsOpenAI(view *facts.View, hosts []*profile.Host) Finding {
	f := Finding{
		View: view, Hosts: hosts, Key: "window.openai",
		Message: fmt.Sprintf("the view is written for window.openai, which does not exist in %s, so it gets no data there", titles(hosts)),
		Help:    "connect with the App of @modelcontextprotocol/ext-apps",
	}
	if members := membersOf(view); len(members) > 0 {
		f.Help += ", and " + replacements(members)
	}
	if at := protocol.OpenAIMention.FindStringIndex(view.HTML); at != nil {
		f.Span = markup.Span{Start: at[0], End: at[1]}
	}
	if changes := standardDeclarations(view); len(changes) > 0 {
		f.Help += "; on the server, " + enumerate(changes, "and")
	}
	f.Help += "; or, if it is for ChatGPT alone, pass --host chatgpt"
	return f
}

// membersOf returns those that a view's page names, or that it was seen to use. If its scripts are
// elsewhere, it is taken to read toolOutput.
func membersOf(view *facts.View) []openAIMember {
	isQualified, sent := map[string]bool{}, map[string]bool{}
	for _, match := range memberName.FindAllStringSubmatch(view.HTML, -1) {
		isQualified[match[2]] = isQualified[match[2]] || match[1] != ""
	}
	isScript := func(load loads.Load) bool { return load.Directive == csp.Script }
	if !protocol.OpenAIMention.MatchString(view.HTML) && view.Page != nil && slices.ContainsFunc(view.Page.Loads, isScript) {
		isQualified["toolOutput"] = true
	}
	for m := range stepsWhere(view, func(run *record.Run) bool { return run.Handshake.ByLayer }) {
		for _, method := range m.Sent {
			sent[method] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(openAIMembers), func(m openAIMember) bool {
		qualified, named := isQualified[m.name]
		return !sent[m.method] && (!named || m.isCommonWord && !qualified)
	})
}

func replacements(members []openAIMember) string {
	pairs := make([]string, len(members))
	for i, m := range members {
		pairs[i] = m.name + " with " + m.standard
	}
	return "replace " + strings.Join(pairs, ", ")
}

// standardDeclarations lists what a server must say in the standard way as well.
func standardDeclarations(view *facts.View) (changes []string) {
	if view.MIMEType() == protocol.OpenAIMIMEType {
		changes = append(changes, "set the MIME type to "+protocol.MIMEType)
	}
	if slices.ContainsFunc(view.Tools, func(tool *facts.Tool) bool { return tool.Meta.Object("ui").Text("resourceUri") == "" }) {
		changes = append(changes, "link the view with _meta.ui.resourceUri")
	}
	if view.UI.CSP == nil && view.UI.OpenAI != nil && view.UI.OpenAI.CSP != nil {
		changes = append(changes, "repeat "+protocol.WidgetCSPKey+" as _meta.ui.csp")
	}
	return changes
}

// blameOpenAI rewords the finding for an exception, if a view that does shake hands threw it for want of window.openai.
func blameOpenAI(p *Pass, f Finding, view *facts.View, m runStep, e record.Exception) Finding {
	match := missingMember.FindStringSubmatch(e.Message)
	host, err := profile.Lookup(m.run.Host)
	if match == nil || err != nil || host.OpenAI {
		return f
	}
	isMissing := func(member openAIMember) bool { return member.name == match[1] && !member.isCommonWord }
	if match[1] != "" && (!slices.ContainsFunc(openAIMembers, isMissing) || !strings.Contains(view.HTML, "openai."+match[1])) {
		return f
	}
	used := slices.DeleteFunc(membersOf(view), func(member openAIMember) bool { return !strings.Contains(view.HTML, "openai."+member.name) })
	f.Key, f.Hosts = "window.openai", p.hostsWhere(lacksOpenAI)
	f.Message = fmt.Sprintf("the view throws%s, since it uses window.openai and only some hosts have that", m.occasion())
	if f.Help = "test for window.openai first"; len(used) > 0 {
		f.Help += ", or " + replacements(used)
	}
	return f
}
