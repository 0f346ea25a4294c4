package mcptest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
)

// Main serves on stdio the script in the JSON file named by the last argument.
func Main() {
	data, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal(err)
	}
	var s session
	if err := json.Unmarshal(data, &s.Script); err != nil {
		log.Fatal(err)
	}
	fmt.Fprint(os.Stdout, s.Stdout)
	fmt.Fprint(os.Stderr, s.Stderr)
	if err := s.serveStdio(); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func (s *session) serveStdio() error {
	requests, responses := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if err := requests.Decode(&r); err != nil {
			return err
		}
		switch fault := s.Faults[r.Method]; {
		case r.ID == nil || fault == Hang:
			continue
		case fault == Exit:
			fmt.Fprintln(os.Stderr, "crashed in", r.Method)
			os.Exit(3)
		case fault == Flood:
			fmt.Fprint(os.Stderr, strings.Repeat(strings.Repeat("x", 127)+"\n", 1<<18))
		}
		if err := responses.Encode(s.respond(r)); err != nil {
			return err
		}
	}
}

// Handler serves a script over Streamable HTTP.
func Handler(script Script) http.Handler {
	s := &session{Script: script}
	return http.HandlerFunc(func(w http.ResponseWriter, httpRequest *http.Request) {
		var r request
		body, _ := io.ReadAll(httpRequest.Body)
		switch err := json.Unmarshal(body, &r); {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		case r.ID == nil:
			w.WriteHeader(http.StatusAccepted)
		case s.Faults[r.Method] == Hang:
			<-httpRequest.Context().Done()
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(s.respond(r)) // the client may have gone
		}
	})
}
