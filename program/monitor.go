package program

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/souk/souk"
	"github.com/souk/souk/internal/httpx"
)

// probeTimeout is within the ten seconds that Prometheus waits by default.
const probeTimeout = 5 * time.Second

// monitor serves /metrics and /healthz until stop is called.
func monitor(ctx context.Context, address string, agent *souk.Agent, events *eventCounter) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: --metrics: %w; give a free address such as 127.0.0.1:9464", ErrUsage, err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(newRegistry(agent, events), promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 4,
	}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) { serveHealth(w, r, agent) })
	server := &http.Server{Handler: mux, ReadHeaderTimeout: probeTimeout, IdleTimeout: 5 * time.Minute}
	go func() { _ = server.Serve(listener) }() // it returns only when closed
	agent.Logger.InfoContext(ctx, "serving metrics and health", "url", "http://"+listener.Addr().String())
	return func() { _ = server.Close() }, nil
}

// serveHealth checks what a bot needs to meet its deadlines. A pause or an approval is no ill health.
func serveHealth(w http.ResponseWriter, r *http.Request, agent *souk.Agent) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	status, parts := http.StatusOK, map[string]string{}
	report := func(part string, err error) {
		if parts[part] = "ok"; err != nil {
			status, parts[part] = http.StatusServiceUnavailable, "failing"
			agent.Logger.WarnContext(ctx, "a health check failed", "part", part, "error", err)
		}
	}
	_, err := agent.Gate.Paused(ctx)
	report("store", err)
	if agent.Config.Azzle.IsSet() {
		_, err := agent.AzzleClient().Head(ctx)
		report("evm", err)
	}
	httpx.WriteJSON(w, status, parts)
}
