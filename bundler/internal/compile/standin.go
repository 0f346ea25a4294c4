package compile

// This file has what stands in for a module that a browser is not to have.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"mcpapp/bundler/internal/inline"
	"mcpapp/bundler/internal/ledger"
	"mcpapp/bundler/internal/packages"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
)

// nodeBuiltins are the modules that Node offers without "node:" too.
var nodeBuiltins = strings.Fields(`_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server
	_stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable _tls_common _tls_wrap
	assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs
	http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder
	sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`)

func isNodeBuiltin(specifier string) bool {
	name, _, _ := strings.Cut(specifier, "/")
	return strings.HasPrefix(name, "node:") || slices.Contains(nodeBuiltins, name)
}

// standIn returns what an import of a package gets in its place, if anything. Vite has the same three.
func (s *Session) standIn(q question) (result api.OnResolveResult, ok bool) {
	m := s.Site.Packages.Of(q.importer)
	switch {
	case m.DisablesPackage(q.specifier):
		return s.madeUp("empty", emptyModule), true
	case !isNodeBuiltin(q.specifier) && !m.HasOptionalPeer(packages.Name(q.specifier)), !s.Site.IsLibrary(q.importer), s.ask(q) != "":
		return byEsbuild, false
	case isNodeBuiltin(q.specifier): // a package nearly always checks first where it is running
		s.Ledger.Warn(ledger.Build, "", s.placeOfImport(q),
			diag.Errorf("%s is a module of Node's, and is empty in a browser", q.specifier).
				WithHelp("that is harmless if the package uses it only under Node"))
		return s.madeUp("empty", emptyModule), true
	case s.packageFor(q) != nil: // it is installed, and the path in it is wrong
		return byEsbuild, false
	}
	return s.absentPeer(q, m.Package().Name), true
}

// absentPeer returns a module that throws, as the import of an optional peer would under Node.
func (s *Session) absentPeer(q question, dependent string) api.OnResolveResult {
	name := packages.Name(q.specifier)
	message := fmt.Sprintf("%s needs %s, which is not installed", dependent, name)
	if q.kind == api.ResolveJSImportStatement { // which nothing can catch
		s.Ledger.Warn(ledger.Build, message, s.placeOfImport(q),
			diag.Errorf("%s, so this module throws as it loads", message).WithHelp("run: %s", s.Site.InstallCommand(name)))
	}
	return s.madeUp("absent-"+checksum(message), emptyModule+";throw Error("+inline.JSON(message)+")")
}

func (s *Session) madeUp(name, code string) api.OnResolveResult {
	return resolvedVirtual(s.virtual(filepath.Join(s.Site.Project(), "node"), name, constant(module{Text: splice.Plain(code), loader: api.LoaderJS})))
}

func (s *Session) placeOfImport(q question) diag.Place {
	return placeOf(q.specifier, s.source(s.name(q.importer)))
}
