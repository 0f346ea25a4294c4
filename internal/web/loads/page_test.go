package loads

import (
	"fmt"
	"strings"
	"testing"

	"mcpapp/internal/web/markup"
)

// describe lists a page's loads as "directive origin-or-path", and its uses by feature.
func describe(p *Page) string {
	var found []string
	for _, load := range p.Loads {
		target := load.Written
		if load.URL != nil {
			target = load.URL.Scheme + ":" + load.URL.Host
		}
		found = append(found, strings.TrimSuffix(string(load.Directive), "-src")+" "+target)
	}
	for _, use := range p.Uses {
		found = append(found, string(use.Feature))
	}
	return strings.Join(found, ", ")
}

func check(t *testing.T, format string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		p := Parse(fmt.Sprintf(format, c[0]))
		if got := describe(p); got != c[1] || len(p.Unread) > 0 {
			t.Errorf("%s\n got: %s (unread: %d)\nwant: %s", c[0], got, len(p.Unread), c[1])
		}
	}
}

const module = `<img id="logo"><div id="box"></div><script type="module">%s</script>`

func TestMarkup(t *testing.T) {
	check(t, "%s", [][2]string{
		{`<IMG SRC=" HTTPS://A.test/x.png ">`, "img https:A.test"},
		{`<img srcset="//a.test/1.png 1x, two.png 2x">`, "img https:a.test, img two.png"},
		{`<video poster="https://a.test/p"><source src="https://b.test/v"></video>`, "img https:a.test, media https:b.test"},
		{`<style>@import "https://a.test/x.css"; @font-face{src:url(data:font/woff2,x)}</style>`, "style https:a.test, font data:"},
		{`<p style="background:url(&quot;/bg.png&quot;)">`, "img /bg.png"},
		{`<link rel=preload as=font href="https://a.test/f">`, "font https:a.test"},
		{`<base href="https://a.test/app/"><img src="x.png">`, "base-uri https:a.test, img https:a.test"},
		{`<base href="/"><img src="x.png">`, "img x.png"},
		{`<template id="row"><img src="pin.svg"></template><script>use("row")</script>`, "img pin.svg"},
		{`<img src="/static/{{name}}.png">`, "img /static/{{name}}.png"},
		{`<iframe src="https://a.test"></iframe><iframe src="about:blank"></iframe>`, "frame https:a.test"},
		{`<iframe src="x.html" srcdoc="<img src=&quot;https://a.test/x&quot;>"></iframe>`, "img https:a.test"},
		{`<button onclick="if (confirm('Sure?')) go(); return false">`, "dialog"},
		{`<a href="https://a.test" target="_blank">x</a><a href="data:,x" download>y</a>`, "popup, download"},

		{`<link rel=icon href="/favicon.ico"><link rel=preconnect href="https://a.test"><link rel=prefetch href=n.js>`, ""},
		{`<link rel=canonical href="https://a.test"><meta property="og:image" content="https://a.test/x.png">`, ""},
		{`<a href="/about">x</a><form action="https://a.test"></form><img src=""><img data-src="x.png">`, ""},
		{`<noscript><img src="https://a.test/p.gif"></noscript><textarea><img src="x.png"></textarea>`, ""},
		{`<script type="text/template"><img src="x.png"></script><script nomodule src="old.js"></script>`, ""},
		{`<script type="application/ld+json">{"@context": "https://a.test"}</script>`, ""},
		{`<template id="retired"><p><img src="https://a.test/x.png"></p></template>`, ""},
		{`<img src="{{logo}}"><img src="{{ base }}/x.png"><img src="<%= url %>"><img src="https://{{host}}/x">`, ""},
		{`<svg><use href="#a"/><rect fill="url(#g)"/></svg><style>a::after{content:"url(x.png)"}</style>`, ""},
		{`<a href="https://a.test" target="_blank">x</a><script>addEventListener("click", takeOver)</script>`, ""},
	})
}

func TestScriptLoads(t *testing.T) {
	check(t, module, [][2]string{
		{`fetch("https://a.test/x")`, "connect https:a.test"},
		{`async function f() { try { await window.fetch('/api/jobs') } catch {} }`, "connect /api/jobs"},
		{"fetch(`https://a.test/${id}`)", "connect https:a.test"},
		{"fetch(`/api/jobs/${id}`)", "connect /api/jobs/…"},
		{`fetch("https:\/\/a.test\u002fx")`, "connect https:a.test"},
		{"const API = 'https://a.test'; const get = (path) => fetch(`${API}${path}`)", "connect https:a.test"},
		{`var a = "https://a.test", b = a + "/v1"; function f(q) { return fetch(b + "?q=" + q) }`, "connect https:a.test"},
		{`fetch(new Request(new URL("https://a.test/x")))`, "connect https:a.test"},
		{`const u = new URL("https://a.test/x"); u.searchParams.set("q", q); fetch(u)`, "connect https:a.test"},
		{`const u = new URL("/v1/x", "https://a.test"); fetch(u.toString())`, "connect https:a.test"},
		{`new WebSocket("wss://a.test"); new EventSource("/events")`, "connect wss:a.test, connect /events"},
		{`navigator.sendBeacon("https://a.test/b", data)`, "connect https:a.test"},
		{`const x = new XMLHttpRequest(); x.open("get", "https://a.test/x")`, "connect https:a.test"},
		{`import a from "https://a.test/a.js"; export * from "./b.js"; import("./c.js")`, "script https:a.test, script ./b.js, script ./c.js"},
		{`import { h } from "preact"`, "script preact"},
		{`new Worker("worker.js")`, "worker worker.js"},
		{`new Worker(new URL("./worker.js", import.meta.url))`, "worker ./worker.js"},
		{`const url = URL.createObjectURL(blob); const w = new Worker(url)`, "worker blob:"},
		{`new FontFace("A", "url(https://a.test/f.woff2)")`, "font https:a.test"},
		{`const s = document.createElement("script"); s.src = "https://a.test/s.js"`, "script https:a.test"},
		{`const l = document.createElement("link"); l.href = "https://a.test/s"; l.rel = "stylesheet"`, "style https:a.test"},
		{`const f = document.createElement("iframe"); f.setAttribute("src", "https://a.test/")`, "frame https:a.test"},
		{`new Image().src = "https://a.test/p.gif"`, "img https:a.test"},
		{`Object.assign(new Image(), { src: "pin.png" })`, "img pin.png"},
		{`document.getElementById("logo").src = "https://a.test/l.png"`, "img https:a.test"},
		{"box.innerHTML = `<b>${name}</b><img src=\"https://a.test/${id}.png\">`", "img https:a.test"},
		{`(0, r.jsx)("img", { src: "/logo.svg", alt: "" })`, "img /logo.svg"},
		{`e("img", { src: "/logo.svg", class: "logo" })`, "img /logo.svg"},
		{`let open = false; b.onclick = () => { open = !open; if (open) fetch("/jobs") }`, "connect /jobs"},
		{`let clicks = 0; b.onclick = () => { clicks++; if (clicks > 1) fetch("/jobs") }`, "connect /jobs"},
		{`function load() { fetch("/jobs") } if (parent === window) load(); b.onclick = load`, "connect /jobs"},
		{`function load() { fetch("/jobs") } if (ready) load()`, "connect /jobs"},
		{`class A { load() { return fetch("https://a.test/x") } }`, "connect https:a.test"},
	})
}

func TestScriptsThatLoadNothingCertain(t *testing.T) {
	for _, code := range []string{
		`const schema = { $schema: "https://a.test/s", src: "x.png" }; // fetch("https://a.test")`,
		`const help = 'call fetch("https://a.test/x")', pattern = /fetch\("https:\/\/a.test"\)/`,
		`function f(fetch) { fetch("/jobs") } cache.fetch("/jobs"); db.open("GET", "/x")`,
		`const fetch = (name) => callTool(name); fetch("job_details")`,
		`window.fetch = throughTools; fetch("/api/jobs")`,
		`let url = "/fallback"; url = result.url; fetch(url)`,
		`let url = "/fallback"; ({ url } = result); fetch(url)`,
		`function f(url = "/default") { fetch(url) }`,
		"fetch(base + '/jobs'); fetch(`${base}/jobs`); fetch(`https://${host}/x`); fetch('http' + s + '://a.test')",
		"fetch(`https://tile.a${n}.test/x`); fetch('https://api.' + domain); fetch(`http://localhost:${port}/x`)",
		`fetch(new URL("jobs", base)); fetch(dev ? "http://localhost:3000" : url)`,
		`const u = new URL("https://a.test"); u.hostname = host; fetch(u)`,
		`if (window.parent === window) fetch("./mock.json")`,
		`const standalone = self === top; standalone && import("./mock-host.js")`,
		`if (location.hostname === "localhost") new WebSocket("ws://localhost:5173")`,
		`async function read() { if (isNode) return import("fs") } function f() { return import("node:fs") }`,
		`function load() { try { return fetch("data:application/wasm;base64,AA") } catch {} }`,
		`const w = new Worker(URL.createObjectURL(blob)); w.onerror = runInline`,
		`const a = document.createElement("a"); a.href = "https://a.test"; state.src = "x.png"`,
		`track("img", { src: "hero.png" })`,
		`const l = document.createElement("link"); l.rel = "icon"; l.href = "/favicon.ico"`,
		`document.getElementById("box").src = "x.png"; t("title", { src: "x.png" })`,
		"box.innerHTML = `<img src=\"${url}\"><a href=\"https://a.test\">x</a>`; box.textContent = '<img src=x.png>'",
		"map.on('missing', (id) => { new Image().src = `https://a.test/icons/${id}.svg` })",
		`var a = b, b = a; fetch(a)`,
		`const DEV = false; if (DEV) new WebSocket("ws://localhost:5173"); DEV && ready && import("/@vite/client")`,
		`const MODE = "host", LIVE = !0; if (MODE === "mock") fetch("./mock.json"); if (!LIVE) fetch("./mock.json")`,
		`async function mock() { show(await fetch("./mock.json")) } if (window.parent === window) mock(); else connect()`,
		`function main() { if (parent === window) mock() } function mock() { fetch("./mock.json") }`,
	} {
		check(t, module, [][2]string{{code, ""}})
	}
}

func TestImportMaps(t *testing.T) {
	const page = `<script type="importmap">{"imports": {"lit": "https://a.test/lit.js", "lib/": "https://b.test/", "unused": "https://c.test/"}}</script>
		<script type="module">%s</script>`
	check(t, page, [][2]string{
		{`import "lit"; import("lib/deep/x.js")`, "script https:a.test, script https:b.test"},
		{`import "lit/other"`, "script lit/other"},
	})
	check(t, `<script type="importmap">%s</script><script type="module">import "lit"</script>`, [][2]string{
		{`{"imports": {"lit": "https://a.test/"}, "scopes": {"/": {"lit": "https://b.test/"}}}`, "script https:b.test"},
		{`{"scopes": {"./": {"lit": "https://b.test/"}}}`, "script https:b.test"},
		{`{"imports": {"lit": "https://a.test/"}, "scopes": {"/old/": {"lit": "https://b.test/"}}}`, "script https:a.test"},
		{`{"imports": {"lit": "https://a.test/",}}`, ""},
	})
}

func TestUses(t *testing.T) {
	check(t, module, [][2]string{
		{`const f = new Function("a", "return a")`, "eval"},
		{`(() => { setTimeout("tick()", 5) })()`, "eval"},
		{`const { instance } = await WebAssembly.instantiate(bytes)`, "wasm"},
		{`function remove() { if (window.confirm("Sure?")) go() } button?.addEventListener("click", remove)`, "dialog"},
		{`link.onclick = () => show(url); function show(u) { window.open(u, "_blank") }`, "popup"},
		{`b.onclick = async () => { await navigator.clipboard.writeText(text) }`, "clipboardWrite"},
		{`navigator.mediaDevices.getUserMedia({ video: !0, audio: false })`, "camera"},
		{`navigator.geolocation.getCurrentPosition(show)`, "geolocation"},

		{`try { new Function("") } catch {}`, ""},
		{`function probe() { new Function("") } try { probe() } catch {}`, ""},
		{`var root = freeSelf || Function("return this")()`, ""},
		{`function unused() { eval(code); alert("x") }`, ""},
		{`WebAssembly.instantiate(bytes).then(use).catch(fallBack)`, ""},
		{`async function main() { await WebAssembly.compile(bytes) } main().catch(fallBack)`, ""},
		{`const ready = WebAssembly.instantiate(bytes); ready.catch(fallBack)`, ""},
		{`b.onclick = async () => { if (await app.openLink(url)) return; window.open(url) }`, ""},
		{`function confirm(text) {} confirm("x"); dialog.alert("x"); math.eval("1"); details.open()`, ""},
		{`window.alert = toast; alert("x"); window.open(url, "_self"); setTimeout(tick, 5)`, ""},
		{`navigator.clipboard?.writeText(text)`, ""},
		{`b.onclick = () => { const tab = window.open(url); if (!tab) app.openLink({ url }) }`, ""},
		{`b.onclick = () => open(url) ?? app.openLink({ url })`, ""},
	})
}

func TestScriptsShareGlobals(t *testing.T) {
	check(t, "%s", [][2]string{
		{`<script>function confirm() {}</script><button onclick="confirm('x')">`, ""},
		{`<script>var api = "/x"; onload = () => fetch(api)</script><script>api = config.url</script>`, ""},
	})
}

func TestSpansCoverWhatIsWritten(t *testing.T) {
	const html = "<p>é</p><script>var API = 'https://a.test';\nfetch(API + p); x.innerHTML = `${a}<img src=\"b.png\">`\n" +
		"if (debug) alert(1); alert('hello')</script>"
	p := Parse(html)
	var got []string
	for _, load := range p.Loads {
		got = append(got, load.In(html))
	}
	for _, use := range p.Uses {
		got = append(got, html[use.Start:use.End+len("('hello')")])
	}
	if want := "https://a.test b.png alert('hello')"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAScriptThatCannotBeParsedIsListed(t *testing.T) {
	p := Parse(`<script>fetch("/a"); let = = 1</script><script>fetch("/b")</script>`)
	if got := describe(p); got != "connect /b" || len(p.Unread) != 1 {
		t.Errorf("got %q and %d unread", got, len(p.Unread))
	}
}

func TestUnsureLoads(t *testing.T) {
	for code, want := range map[string]string{
		`function show(image) { image.src = "/a.png" }`:                        "/a.png",
		`function send(request) { request.open("POST", "/save") }`:             "/save",
		`new Image().src = "/avatars/" + id; fetch("/" + name)`:                "/… /avatars/…",
		`document.createElement("user-avatar").src = "b.png"`:                  "b.png",
		`const state = {}; state.src = "/a.png"; state.open("GET", "/x")`:      "",
		`if (parent === window) image.src = "/a.png"; other.src = base + "/x"`: "",
	} {
		if got := strings.Join(Parse(fmt.Sprintf(module, code)).Unsure, " "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", code, got, want)
		}
	}
}

func TestScriptsApartFromTheirDocument(t *testing.T) {
	scripts := []Script{
		{`confirm("x"); document.getElementById("logo").src = "a.png"`, ModuleScript},
		{`function confirm() {}`, ClassicScript},
		{`let = = 1`, ClassicScript},
	}
	pages := ParseScripts(markup.Parse(`<img id="logo" src="other.png">`), scripts)
	if got := describe(pages[0]); got != "img a.png" || pages[0].Loads[0].In(scripts[0].Code) != "a.png" {
		t.Errorf("got %q, from %+v", got, pages[0])
	}
	if len(pages[1].Loads)+len(pages[1].Unread) != 0 || len(pages[2].Unread) != 1 {
		t.Errorf("got %+v and %+v", pages[1], pages[2])
	}
}

func FuzzParse(f *testing.F) {
	f.Add("<script>var a = `x${b}\\u00`; fetch('/' + a + '\\'); e.innerHTML = `<img src=${a}/x>`</script>")
	f.Add(`<script type=module>import "a"; export {b}; new FontFace(a, "url(x)"); h("img", {src: b, ...c})</script>`)
	f.Add(`<base href=//a.b><p onclick="alert(&quot;x&quot;)"><template id=a><img src={{a}}>`)
	f.Add(`<script type=importmap>{"imports":{"a/":"b"}}</script><svg><script>fetch("/&amp;")</script>`)
	f.Fuzz(func(t *testing.T, html string) {
		p := Parse(html)
		for _, load := range p.Loads {
			if load.Start < 0 || load.Start > load.End || load.End > len(html) {
				t.Errorf("the span %v is outside the document", load.Span)
			}
		}
	})
}
