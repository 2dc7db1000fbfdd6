package httpx

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"
)

// Server is a handler being served on loopback.
type Server struct {
	// URL is the server's address, such as http://127.0.0.1:39571.
	URL string

	server  *http.Server
	stopped chan struct{}
}

// Serve serves handler on a free loopback port until [Server.Close].
func Serve(handler http.Handler) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listen on loopback: %w", err)
	}
	s := &Server{
		URL:     "http://" + listener.Addr().String(),
		server:  &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute},
		stopped: make(chan struct{}),
	}
	go func() {
		defer close(s.stopped)
		_ = s.server.Serve(listener) // Ends with ErrServerClosed.
	}()
	return s, nil
}

// Close stops listening and drops every connection.
func (s *Server) Close() error {
	err := s.server.Close()
	<-s.stopped
	return err
}

// WriteJSON answers with status and value as JSON.
func WriteJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // Fails only once the client has gone.
}
