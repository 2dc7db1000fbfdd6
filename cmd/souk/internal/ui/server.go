package ui

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/souk/souk"
)

//go:embed page.html assets
var files embed.FS

var guardHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cache-Control":                "no-store",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
}

// An Agent is one that the page shows. With several, each has a tab.
type Agent struct {
	Name   string
	Config souk.Config
}

// A Server serves the page until it is closed.
type Server struct {
	// URL opens the page. It holds the token.
	URL string

	token    string
	template *template.Template
	tabs     []*tab
	http     *http.Server
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Start serves the page of one or more agents on a port of 127.0.0.1, or with port zero on a free one.
func Start(ctx context.Context, port uint16, agents ...Agent) (*Server, error) {
	s := &Server{token: rand.Text(), template: template.Must(template.New("page.html").Funcs(formats).ParseFS(files, "page.html"))}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.Handle("GET /assets/{file}", http.FileServerFS(files))
	s.http = &http.Server{Handler: guard(mux), ReadHeaderTimeout: time.Minute}
	ctx, s.stop = context.WithCancel(ctx)
	for _, agent := range agents {
		observer, err := souk.Observe(ctx, agent.Config, nil)
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.tabs = append(s.tabs, newTab(ctx, agent.Name, observer))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w; choose another port", err), s.Close())
	}
	s.URL = fmt.Sprintf("http://%s/?token=%s", listener.Addr(), s.token)
	s.running.Go(func() { _ = s.http.Serve(listener) }) // ends with ErrServerClosed
	return s, nil
}

// Close stops serving, and closes the agents' stores.
func (s *Server) Close() error {
	s.stop()
	errs := []error{s.http.Close()}
	s.running.Wait()
	for _, t := range s.tabs {
		errs = append(errs, t.close())
	}
	return errors.Join(errs...)
}

// guard refuses a name that a stranger's site could point at loopback. Any port will do, for a tunnel's sake.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range guardHeaders {
			w.Header().Set(name, value)
		}
		host := (&url.URL{Host: strings.ToLower(r.Host)}).Hostname()
		if host != "127.0.0.1" && host != "localhost" && host != "::1" {
			http.Error(w, "This page answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// admits takes no cookie, since a browser would hand one to every other port of this host.
func (s *Server) admits(r *http.Request) bool {
	token := cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.URL.Query().Get("token"))
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	status, p := http.StatusUnauthorized, (*page)(nil)
	if s.admits(r) {
		wanted := r.URL.Query().Get("agent")
		shown := max(0, slices.IndexFunc(s.tabs, func(t *tab) bool { return t.name == wanted }))
		board, err := s.tabs[shown].board(r.Context())
		status, p = http.StatusOK, board.read(r.Context())
		p.Attention.Err = cmp.Or(err, p.Attention.Err)
		for _, t := range s.tabs {
			p.Tabs = append(p.Tabs, t.name)
		}
	} else {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	var html bytes.Buffer
	if err := s.template.Execute(&html, p); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // fails only once the browser has gone
}
