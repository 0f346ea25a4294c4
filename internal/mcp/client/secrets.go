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

// Secrets are a server's credentials, which it may echo and which must appear in no output.
type Secrets struct {
	given []sensitive

	mu                sync.Mutex
	tokens            int               // how many have been learned
	inText, inResults *strings.Replacer // nil if there is nothing to replace
}

// SecretsOf returns the secrets of a server.
func SecretsOf(server *Endpoint) *Secrets {
	s := &Secrets{given: sensitivesOf(server)}
	s.inText, s.inResults = replacersOf(s.given, nil)
	return s
}

// WithoutKeys returns JSON that is fit to be stored. Unlike a result, it
// also loses the keys that are in the server's URL and variables.
func WithoutKeys(server *Endpoint, document json.RawMessage) json.RawMessage {
	all := sensitivesOf(server)
	for i := range all {
		all[i].sent = true
	}
	s := new(Secrets)
	_, s.inResults = replacersOf(all, nil)
	return s.redactJSON(document)
}

// KeysOf returns those of a server's secrets that are like no ordinary text.
func KeysOf(server *Endpoint) (keys []string) {
	for _, secret := range sensitivesOf(server) {
		if secret.distinctive {
			keys = append(keys, secret.value)
		}
	}
	return keys
}

// learn takes in an [Authorizer]'s secrets.
func (s *Secrets) learn(tokens []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(tokens) > s.tokens {
		s.tokens = len(tokens)
		s.inText, s.inResults = replacersOf(s.given, tokens)
	}
}

func (s *Secrets) replacers() (inText, inResults *strings.Replacer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inText, s.inResults
}

func replacersOf(given []sensitive, tokens []string) (_, _ *strings.Replacer) {
	all := slices.Clone(given)
	for _, token := range tokens {
		distinctive := len(token) >= minKeyLength
		all = append(all, sensitive{token, distinctive, true}, sensitive{url.QueryEscape(token), distinctive, true})
	}
	var inText, inResults []string
	for _, secret := range all {
		if len(secret.value) >= minLengthInText {
			inText = append(inText, secret.value)
		}
		if secret.distinctive && secret.sent {
			inResults = append(inResults, secret.value)
		}
	}
	return replacerOf(inText), replacerOf(inResults)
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

// redactCredentials is for text that must go on working, and spares values that could be innocent.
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
