package devnet

import (
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// control steers the network from another process, and hosts the agents' artifacts.
func (n *Network) control(artifacts http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /time", n.serveTime)
	mux.HandleFunc("POST /advance", n.serveAdvance)
	mux.HandleFunc("POST /fund", n.serveFund)
	mux.HandleFunc("GET /faults", n.serveFired)
	mux.HandleFunc("POST /faults/{verb}", n.serveFault)
	mux.Handle("/artifacts/", artifacts)
	return http.NewCrossOriginProtection().Handler(mux)
}

func (n *Network) serveTime(w http.ResponseWriter, _ *http.Request) {
	httpx.WriteJSON(w, http.StatusOK, struct {
		Time  time.Time `json:"time"`
		Block uint64    `json:"block"`
	}{n.Now(), n.chain.Height()})
}

func (n *Network) serveAdvance(w http.ResponseWriter, r *http.Request) {
	by, err := time.ParseDuration(r.FormValue("by"))
	if err != nil || by < 0 {
		httpx.WriteJSON(w, http.StatusBadRequest, map[string]string{"error": "by: give a time with its unit, as in /advance?by=25h"})
		return
	}
	if err := n.Advance(r.Context(), by); err != nil {
		httpx.WriteJSON(w, http.StatusInternalServerError, map[string]string{"error": err.Error()})
		return
	}
	n.serveTime(w, r)
}
