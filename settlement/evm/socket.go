package evm

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/souk/souk/internal/httpx"
)

const (
	maxSockets = 8
	// socketIdle ends a connection before a node would ping it, since nothing reads an idle one.
	socketIdle = 20 * time.Second
)

// sockets carries requests to a ws or wss URL. Each has a connection to itself
// while it lasts, because a node's refusal of a whole batch names no request.
type sockets struct {
	url   *url.URL
	slots chan struct{}

	mu   sync.Mutex
	idle []*idleSocket
}

type idleSocket struct {
	conn   *websocket.Conn
	expiry *time.Timer
}

func (s *sockets) post(ctx context.Context, body []byte) (response, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return response{}, ctx.Err()
	}
	// The node may have closed an idle connection. Every request is safe to repeat.
	if conn := s.take(); conn != nil {
		if resp, err := s.converse(ctx, conn, body); err == nil || ctx.Err() != nil || errors.Is(err, httpx.ErrTooLarge) {
			return resp, err
		}
	}
	conn, refusal, err := s.dial(ctx)
	if conn == nil {
		return refusal, err
	}
	return s.converse(ctx, conn, body)
}

// dial returns a connection, the node's HTTP refusal of one, or an error.
func (s *sockets) dial(ctx context.Context) (*websocket.Conn, response, error) {
	u, header := *s.url, http.Header{}
	if u.User != nil {
		password, _ := u.User.Password()
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
		u.User = nil
	}
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment}
	conn, resp, err := dialer.DialContext(ctx, u.String(), header) //nolint:bodyclose // the dialer has read and closed it
	if errors.Is(err, websocket.ErrBadHandshake) && resp != nil && resp.StatusCode >= http.StatusMultipleChoices {
		refusal, err := responseOf(resp)
		return nil, refusal, err
	}
	return conn, response{}, err
}

func (s *sockets) converse(ctx context.Context, conn *websocket.Conn, body []byte) (response, error) {
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	err := conn.WriteMessage(websocket.TextMessage, body)
	if err == nil {
		body, err = readMessage(conn)
	}
	if keep() && err == nil {
		s.put(conn)
	} else {
		conn.Close()
	}
	if err != nil {
		return response{}, cmp.Or(ctx.Err(), err)
	}
	return response{status: http.StatusOK, body: body}, nil
}

func readMessage(conn *websocket.Conn) ([]byte, error) {
	_, message, err := conn.NextReader()
	if err != nil {
		return nil, err
	}
	return httpx.ReadAll(message, maxReplyBytes)
}

func (s *sockets) take() *websocket.Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.idle) > 0 {
		last := s.idle[len(s.idle)-1]
		s.idle = s.idle[:len(s.idle)-1]
		if last.expiry.Stop() {
			return last.conn
		}
	}
	return nil
}

func (s *sockets) put(conn *websocket.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, &idleSocket{conn: conn, expiry: time.AfterFunc(socketIdle, func() {
		conn.Close()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.idle = slices.DeleteFunc(s.idle, func(idle *idleSocket) bool { return idle.conn == conn })
	})})
}

// subscribe calls announce for each new block, until the node fails or has been silent for too long.
func (n *node) subscribe(ctx context.Context, silence time.Duration, announce func()) error {
	dialCtx, cancel := context.WithTimeout(ctx, n.timeout)
	defer cancel()
	conn, resp, err := n.sockets.dial(dialCtx)
	if err != nil {
		return n.unanswered(err)
	}
	if conn == nil {
		return n.refusal(resp, &wireError{Message: string(resp.body)})
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := conn.WriteJSON(wireRequest{Version: "2.0", ID: 1, Method: "eth_subscribe", Params: []any{"newHeads"}}); err != nil {
		return n.unanswered(err)
	}
	for {
		_ = conn.SetReadDeadline(time.Now().Add(silence)) // on a broken connection the read fails too
		body, err := readMessage(conn)
		if err != nil {
			return n.unanswered(err)
		}
		var message struct {
			Method string
			Error  *wireError
		}
		switch {
		case json.Unmarshal(body, &message) != nil:
			return n.malformed(&request{method: "eth_subscribe"})
		case message.Error != nil:
			return n.refusal(resp, message.Error)
		case message.Method == "eth_subscription":
			announce()
		}
	}
}
