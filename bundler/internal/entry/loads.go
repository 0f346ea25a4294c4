package entry

import (
	"mcpapp/bundler/internal/ledger"
	"mcpapp/internal/web/loads"
)

// judgeLoads finds what the project's own scripts still load, in the way that lint does.
func (p *page) judgeLoads() {
	own := p.session.OwnScripts()
	scripts := make([]loads.Script, len(own))
	for i, script := range own {
		scripts[i] = loads.Script{Code: script.Value, Kind: script.Kind}
	}
	read := make([]ledger.Reading, len(own))
	for i, found := range loads.ParseScripts(p.elements, scripts) {
		read[i] = ledger.Reading{Script: own[i].Text, Page: found}
	}
	p.Ledger.Judge(read)
}
