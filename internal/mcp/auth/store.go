package auth

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/atomicfile"
)

// recordVersion is the "version" of the records that this program reads.
const recordVersion = 1

// A record is one login, as it is stored. Its tokens are for one resource, and its client and
// refresh token go to no endpoint but those of the issuer that is stored with them.
type record struct {
	Version  int    `json:"version"`
	Server   string `json:"server"`
	Issuer   string `json:"issuer"`
	Resource string `json:"resource"`

	TokenEndpoint      string `json:"tokenEndpoint"`
	RevocationEndpoint string `json:"revocationEndpoint,omitempty"`

	Client identity `json:"client"`
	// Given is the client that the user named, which later logins use too.
	Given Client `json:"given,omitzero"`
	// Scopes are those that were asked for.
	Scopes []string `json:"scopes,omitempty"`
	// Token is zero once the issuer has refused to renew it, and Ended then says what it answered.
	Token token  `json:"token,omitzero"`
	Ended string `json:"ended,omitempty"`
}

// A store is the file that holds the login to one server. It is replaced in one step,
// so anyone may read it at any time, but only the holder of its lock may change it.
type store struct {
	server *Server
	path   string
}

func (s *Server) store() (store, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return store{}, diag.Errorf("there is no folder to keep a login in: %w", err).WithHelp("set that variable")
	}
	// A URL may be too long for a file's name, and may differ from another only in case.
	name := sha256.Sum256([]byte(s.id))
	return store{s, filepath.Join(dir, "mcpapp", "logins", fmt.Sprintf("%x.json", name[:16]))}, nil
}

// read returns nil if nothing is stored.
func (s store) read() (*record, error) {
	data, err := robustio.ReadFile(s.path) // Windows refuses while the file is being replaced
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	r := new(record)
	switch malformed := json.Unmarshal(data, r); { // whose text could quote a token
	case err != nil:
		return nil, fmt.Errorf("the stored login cannot be read: %w", err)
	case r.Version > recordVersion:
		return nil, fmt.Errorf("the login in %s was stored by a newer mcpapp", s.path)
	case malformed != nil || r.Version < recordVersion:
		return nil, fmt.Errorf("the login in %s is damaged", s.path)
	}
	return r, nil
}

func (s store) write(r *record) error {
	r.Version, r.Server = recordVersion, s.server.String()
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(s.path, append(data, '\n'))
}

// lockTimeout is longer than any holder needs, which is two requests at most.
const lockTimeout = 3 * requestTimeout

// locked runs change while no other command can. The system frees the lock if its holder dies.
// The lock's own file is never removed: one command could then lock the old file, and another a new one.
func (s store) locked(ctx context.Context, change func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, lockTimeout, errors.New("another mcpapp has held it too long"))
	defer cancel()
	lock := flock.New(s.path + ".lock")
	defer lock.Close()
	err := os.MkdirAll(filepath.Dir(s.path), 0o700)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return diag.Errorf("cannot lock the stored login: %w", err).
			WithHelp("check that you can write to %s, and that no mcpapp is suspended", filepath.Dir(s.path))
	}
	return change()
}
