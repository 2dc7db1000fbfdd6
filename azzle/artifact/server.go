package artifact

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"time"

	"github.com/souk/souk/internal/httpx"
)

var nameForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Server keeps files in a folder, each named by the SHA-256 of its content. Anyone who
// knows a name can GET it, and a PUT needs the token. It lists and deletes nothing.
// It reads only the last part of a path, so it can be mounted anywhere.
type Server struct {
	dir           string
	authorization [sha256.Size]byte
}

// NewServer returns a server of the files in dir, which the first upload creates.
func NewServer(dir, token string) (*Server, error) {
	if dir == "" {
		return nil, errors.New("artifact: a server needs a folder for its files")
	}
	if err := checkToken(token); err != nil {
		return nil, err
	}
	return &Server{dir: dir, authorization: sha256.Sum256([]byte("Bearer " + token))}, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch name := path.Base(r.URL.Path); {
	case !nameForm.MatchString(name):
		http.NotFound(w, r)
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		s.get(w, r, name)
	case r.Method == http.MethodPut:
		s.put(w, r, name)
	default:
		w.Header().Set("Allow", "GET, HEAD, PUT")
		http.Error(w, "use GET or PUT", http.StatusMethodNotAllowed)
	}
}

func (s *Server) get(w http.ResponseWriter, r *http.Request, name string) {
	file, err := os.OpenInRoot(s.dir, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	// Strangers choose what work is done, so no browser may run a result as this site's page or script.
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
	http.ServeContent(w, r, "", time.Time{}, file)
}

func (s *Server) put(w http.ResponseWriter, r *http.Request, name string) {
	if given := sha256.Sum256([]byte(r.Header.Get("Authorization"))); subtle.ConstantTimeCompare(given[:], s.authorization[:]) != 1 {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "send the store's token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
		return
	}
	switch content, err := httpx.ReadAll(r.Body, MaxSize); {
	case errors.Is(err, httpx.ErrTooLarge):
		http.Error(w, fmt.Sprintf("the limit is %d bytes", MaxSize), http.StatusRequestEntityTooLarge)
	case err != nil || nameOf(content) != name:
		http.Error(w, "the path must end in the body's SHA-256", http.StatusBadRequest)
	case s.save(name, content) != nil:
		http.Error(w, "cannot write to the store's folder", http.StatusInsufficientStorage)
	default:
		w.WriteHeader(http.StatusCreated)
	}
}

// save gives a file its name only once all of it is on disk.
func (s *Server) save(name string, content []byte) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(s.dir, "upload-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(s.dir, name))
}
