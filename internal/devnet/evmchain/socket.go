package evmchain

import (
	"net/http"
	"strings"

	"github.com/ethereum/go-ethereum/rpc"
)

// SocketURL returns the WebSocket endpoint, which also has eth_subscribe. Base's
// public endpoint has none, so the batch limit and [Options.Front] do not apply.
func (c *Chain) SocketURL() string { return strings.Replace(c.URL(), "http", "ws", 1) }

// withSockets serves WebSocket upgrades from server, and all else from next.
func withSockets(server *rpc.Server, next http.Handler) http.Handler {
	sockets := server.WebsocketHandler(nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			sockets.ServeHTTP(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}
