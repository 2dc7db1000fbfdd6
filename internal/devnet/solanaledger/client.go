package solanaledger

import (
	"net/http"
	"net/http/httptest"

	"github.com/souk/souk/settlement/solana"
)

// Client reads the ledger in process, as a platform reads a node of its own that no fault reaches.
func (l *Ledger) Client() *solana.Client {
	client, _ := solana.NewClient("http://127.0.0.1", &solana.Options{Transport: inProcess{l}}) // The URL is valid.
	return client
}

type inProcess struct{ http.Handler }

func (p inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	p.ServeHTTP(reply, r)
	return reply.Result(), nil
}
