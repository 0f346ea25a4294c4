package client

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"

	"mcpapp/internal/mcp/protocol"
)

const redacted = "[redacted]"

// Shorter values than these turn up in innocent text. The bar is higher for
// results, where replacing part of a tool's name or a URI would break the app.
const (
	minLengthInText       = 4
	minCredentialInResult = 8
	minOtherInResult      = 20
)

var credentialWords = []string{"auth", "cookie", "key", "pass", "secret", "session", "signature", "token"}

// Secrets are the values of a server's headers and its tokens, which a server may
// echo and which must appear in no output.
type Secrets struct {
	headers map[string]string

	mu                sync.Mutex
	tokens            int               // how many have been learned
	inText, inResults *strings.Replacer // nil if there is nothing to replace
}

// SecretsOf returns the secrets of a server.
func SecretsOf(server *Endpoint) *Secrets {
	s := &Secrets{headers: server.Headers}
	s.inText, s.inResults = replacersOf(server.Headers, nil)
	return s
}

// learn takes in an [Authorizer]'s secrets.
func (s *Secrets) learn(tokens []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(tokens) > s.tokens {
		s.tokens = len(tokens)
		s.inText, s.inResults = replacersOf(s.headers, tokens)
	}
}

func (s *Secrets) replacers() (inText, inResults *strings.Replacer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inText, s.inResults
}

func replacersOf(headers map[string]string, tokens []string) (_, _ *strings.Replacer) {
	var inText, inResults []string
	add := func(secrets []string, minInResult int) {
		for _, secret := range secrets {
			if len(secret) >= minLengthInText {
				inText = append(inText, secret)
			}
			if len(secret) >= minInResult {
				inResults = append(inResults, secret)
			}
		}
	}
	for _, token := range tokens {
		add([]string{token, url.QueryEscape(token)}, minCredentialInResult)
	}
	for name, value := range headers {
		isIn := func(word string) bool { return strings.Contains(strings.ToLower(name), word) }
		minInResult := minOtherInResult
		if slices.ContainsFunc(credentialWords, isIn) {
			minInResult = minCredentialInResult
		}
		add(secretParts(value), minInResult)
	}
	return replacerOf(inText), replacerOf(inResults)
}

// secretParts returns a header's value and what a server would take from it:
// the token after a scheme, or the value of each cookie. Each also comes as a URL would carry it.
func secretParts(value string) []string {
	parts := []string{value}
	for field := range strings.SplitSeq(value, ";") {
		field = strings.TrimSpace(field)
		if i := strings.IndexAny(field, " ="); i >= 0 {
			parts = append(parts, strings.TrimSpace(field[i+1:]))
		}
	}
	for _, part := range parts {
		parts = append(parts, url.QueryEscape(part))
	}
	return parts
}

func replacerOf(secrets []string) *strings.Replacer {
	if len(secrets) == 0 {
		return nil
	}
	// Longest first, so that one secret that starts another leaves no tail.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, redacted)
	}
	return strings.NewReplacer(pairs...)
}

// Redact returns text without the secrets.
func (s *Secrets) Redact(text string) string {
	if inText, _ := s.replacers(); inText != nil {
		return inText.Replace(text)
	}
	return text
}

// redactCredentials is for text that must go on working, and spares short values.
func (s *Secrets) redactCredentials(text string) string {
	if _, inResults := s.replacers(); inResults != nil {
		return inResults.Replace(text)
	}
	return text
}

func (s *Secrets) redactRefusal(refusal *RPCError) *RPCError {
	return &RPCError{Code: refusal.Code, Message: s.Redact(refusal.Message), Data: s.redactJSON(refusal.Data)}
}

// redactJSON works on each string's value, so that escapes cannot hide a secret
// and the rest stays exactly as it was sent.
func (s *Secrets) redactJSON(raw json.RawMessage) json.RawMessage {
	if _, inResults := s.replacers(); inResults == nil {
		return raw
	}
	var clean json.RawMessage
	for previous := ""; ; {
		start := bytes.IndexByte(raw, '"')
		if start < 0 {
			return append(clean, raw...)
		}
		literal := stringLiteral(raw[start:])
		clean, raw = append(clean, raw[:start]...), raw[start+len(literal):]
		text := protocol.As[string](literal)
		replaced := s.redactCredentials(text)
		if previous == "blob" {
			replaced = s.redactBlob(replaced)
		}
		if replaced != text {
			literal = mustMarshal(replaced)
		}
		clean, previous = append(clean, literal...), text
	}
}

// redactBlob sees into a resource that comes in base64, as a view may.
func (s *Secrets) redactBlob(blob string) string {
	body, err := base64.StdEncoding.DecodeString(blob)
	if clean := s.redactCredentials(string(body)); err == nil && clean != string(body) {
		return base64.StdEncoding.EncodeToString([]byte(clean))
	}
	return blob
}

// stringLiteral returns the JSON string that data starts with.
func stringLiteral(data []byte) []byte {
	for i := 1; i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return data[:i+1]
		}
	}
	return data
}
