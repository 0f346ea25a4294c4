package report

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/version"
)

// An object is a node of a SARIF log. Each is built in one place and never read,
// which a dozen structs would only obscure.
type object = map[string]any

// braces are doubled in a message, where a single one starts a placeholder.
var braces = strings.NewReplacer("{", "{{", "}", "}}")

func text(s string) object { return object{"text": braces.Replace(s)} }

// writeSARIF writes a SARIF 2.1.0 log. mcpapp's severities are also SARIF's levels.
func writeSARIF(out io.Writer, r *Report, options Options) error {
	results, notifications := []object{}, []object{}
	for _, d := range r.Findings {
		results = append(results, sarifResult(d, r, options))
	}
	for _, g := range r.gaps() {
		message := "skipped " + strings.Join(g.checks, ", ") + ": " + g.sentence()
		if step := g.nextStep(); step != "" {
			message += "\nhelp: " + step
		}
		notifications = append(notifications, object{"level": "note", "message": text(message)})
	}
	if shortfalls := r.shortfalls(); shortfalls != nil {
		notifications = append(notifications, object{"level": "note", "message": text(strings.Join(shortfalls, ", and "))})
	}
	return writeJSON(out, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "mcpapp", "version": version.String(), "rules": sarifRules()}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	})
}

func sarifRules() []object {
	var descriptors []object
	for _, rule := range rules.All() {
		descriptors = append(descriptors, object{
			"id":                   rule.Name,
			"shortDescription":     text(rule.Sentence()),
			"fullDescription":      text(rule.Sentence()),
			"help":                 object{"text": braces.Replace(rule.Why), "markdown": braces.Replace(rule.Why)},
			"defaultConfiguration": object{"level": rule.Severity},
		})
	}
	return descriptors
}

func sarifResult(d diag.Diagnostic, r *Report, options Options) object {
	result := object{
		"ruleId":    d.Rule,
		"ruleIndex": slices.Index(rules.Names(), d.Rule),
		"level":     d.Severity,
		"message":   text(standalone(d) + "\nhelp: " + d.Help),
	}
	place := d.Place
	if place.File == "" { // GitHub refuses a result that has no file
		place = diag.Place{File: cmp.Or(r.Project, ".")}
	}
	location := object{"physicalLocation": physicalLocation(options.path(place.File), place.Line, place.Column)}
	var subjects []object
	for _, subject := range [][2]string{{"function", d.Tool}, {"resource", d.Resource}} {
		if subject[1] != "" {
			subjects = append(subjects, object{"kind": subject[0], "name": subject[1]})
		}
	}
	if subjects != nil {
		location["logicalLocations"] = subjects
	}
	result["locations"] = []object{location}
	if d.Hosts != nil {
		result["properties"] = object{"hosts": d.Hosts}
	}
	return result
}

func physicalLocation(path string, line, column int) object {
	uri := url.URL{Path: path}
	if filepath.IsAbs(filepath.FromSlash(path)) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	// GitHub shows no result that lacks a region.
	return object{"artifactLocation": object{"uri": uri.String()}, "region": object{"startLine": max(line, 1), "startColumn": max(column, 1)}}
}
