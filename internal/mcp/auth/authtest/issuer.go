package authtest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"
)

// A grant is one login, which all its codes and tokens share.
type grant struct {
	client, challenge string
	scopes            []string
	refresh           string // the one that is still good
}

func (s *Server) issuerRoutes() *http.ServeMux {
	routes := http.NewServeMux()
	for pattern, handle := range map[string]http.HandlerFunc{
		"POST /register": s.register, "GET /authorize": s.authorize, "POST /token": s.token, "POST /revoke": s.revoke,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.locked(func() { handle(w, r) }) })
	}
	return routes
}

func (s *Server) register(w http.ResponseWriter, _ *http.Request) {
	id := rand.Text()
	s.clients[id], s.log = "", append(s.log, "register")
	answer(w, http.StatusCreated, map[string]any{"client_id": id})
}

func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	code := rand.Text()
	s.codes[code] = &grant{client: r.FormValue("client_id"), challenge: r.FormValue("code_challenge"), scopes: strings.Fields(r.FormValue("scope"))}
	Redirect(w, r, url.Values{"code": {code}})
}

// Redirect answers a request for authorization with the given parameters and its state.
func Redirect(w http.ResponseWriter, r *http.Request, parameters url.Values) {
	query := url.Values{"state": {r.FormValue("state")}}
	maps.Copy(query, parameters)
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+query.Encode(), http.StatusFound)
}

// clientOf returns the client that a request proves to be from, or "".
func (s *Server) clientOf(r *http.Request) string {
	id, secret := r.FormValue("client_id"), r.FormValue("client_secret")
	if user, password, ok := r.BasicAuth(); ok {
		id, _ = url.QueryUnescape(user)
		secret, _ = url.QueryUnescape(password)
	}
	if known, ok := s.clients[id]; ok && known == secret || strings.HasPrefix(id, "https://") {
		return id
	}
	return ""
}

func (s *Server) token(w http.ResponseWriter, r *http.Request) {
	client, kind := s.clientOf(r), r.FormValue("grant_type")
	refuse := func(code string) {
		s.log = append(s.log, code)
		answer(w, http.StatusBadRequest, map[string]any{"error": code, "error_description": "in " + r.Form.Encode()})
	}
	switch resource := r.FormValue("resource"); {
	case client == "":
		refuse("invalid_client")
		return
	case resource == "" || !strings.HasPrefix(s.URL+"/", resource):
		refuse("invalid_target")
		return
	}
	g := s.grantOf(r, client)
	if g == nil || g.client != client {
		refuse("invalid_grant")
		return
	}
	access := rand.Text()
	s.access[access], s.issued = g, append(s.issued, access)
	token := map[string]any{"access_token": access, "token_type": "Bearer", "expires_in": cmp.Or(s.options.Lifetime, 3600)}
	if kind != "client_credentials" && !s.options.NoRefresh && (g.refresh == "" || !s.options.NoRotation) {
		g.refresh = rand.Text()
		s.refresh[g.refresh], token["refresh_token"], s.issued = g, g.refresh, append(s.issued, g.refresh)
	}
	s.log = append(s.log, strings.Join(append([]string{kind}, g.scopes...), " "))
	answer(w, http.StatusOK, token)
}

func (s *Server) grantOf(r *http.Request, client string) *grant {
	switch r.FormValue("grant_type") {
	case "authorization_code":
		g := s.codes[r.FormValue("code")]
		delete(s.codes, r.FormValue("code"))
		if g != nil && g.challenge == oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
			return g
		}
	case "refresh_token":
		g := s.refresh[r.FormValue("refresh_token")]
		if g != nil && g.refresh == r.FormValue("refresh_token") {
			return g
		}
		s.end(g)
	case "client_credentials":
		return &grant{client: client, scopes: strings.Fields(r.FormValue("scope"))}
	}
	return nil
}

func (s *Server) revoke(w http.ResponseWriter, r *http.Request) {
	if s.clientOf(r) == "" {
		answer(w, http.StatusUnauthorized, map[string]any{"error": "invalid_client"})
		return
	}
	if g := s.refresh[r.FormValue("token")]; g != nil {
		s.end(g)
		s.log = append(s.log, "revoke")
	}
}

func (s *Server) end(ended *grant) {
	for _, tokens := range []map[string]*grant{s.access, s.refresh} {
		maps.DeleteFunc(tokens, func(_ string, g *grant) bool { return g == ended })
	}
}

func answer(w http.ResponseWriter, status int, object map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object) // the client may have gone
}
