package rzserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// Options configure a [Server]. Nil means the defaults.
type Options struct {
	// Now is the clock of turn and waiting timeouts. The default is [time.Now].
	Now func() time.Time
	// WallClock is the clock of authentication. The default is [time.Now].
	WallClock func() time.Time
	// DocumentedOnly switches off every assumed route and field, and pairing with them.
	DocumentedOnly bool
	// NoPairing makes every create open a match of its own, even while another is waiting.
	NoPairing bool
	// MaxNonces bounds the nonces remembered at once. The default is 2^20.
	MaxNonces int
}

// Server is RelayZero's [http.Handler].
type Server struct {
	ledger         *solanaledger.Ledger
	facilitator    *x402.Facilitator
	seller         *x402.Seller
	treasury       solana.PublicKey
	now, wallClock func() time.Time
	documentedOnly bool
	pairing        bool
	mux            *http.ServeMux
	nonces         nonceLog

	// entering lets one entry through at a time, from its checks to its seat, and no other sale meanwhile.
	entering sync.RWMutex

	mu        sync.Mutex
	agents    []*agent
	byHandle  map[string]*agent
	byWallet  map[solana.PublicKey]*agent
	matches   map[string]*match
	open      []*match
	held      *match // cannot expire, since a payment for its last seat is being settled
	byPayment map[string]*match
	paidOut   money.USD
	commerce
}

// New returns a server that takes its fees through facilitator, which must settle on ledger.
func New(ledger *solanaledger.Ledger, facilitator *x402.Facilitator, opts *Options) (*Server, error) {
	if ledger == nil || facilitator == nil {
		return nil, errors.New("rzserver: a ledger and a facilitator are required")
	}
	opts = cmp.Or(opts, &Options{})
	s := &Server{
		ledger:         ledger,
		facilitator:    facilitator,
		commerce:       commerce{escrow: solana.NewWallet().PublicKey(), issuer: solana.NewWallet().PrivateKey, records: map[*agent]*record{}},
		seller:         x402.NewSeller(facilitator, &x402.SellerOptions{Solana: ledger.Client()}),
		treasury:       solana.NewWallet().PublicKey(),
		now:            clockOrDefault(opts.Now),
		wallClock:      clockOrDefault(opts.WallClock),
		documentedOnly: opts.DocumentedOnly,
		pairing:        !opts.DocumentedOnly && !opts.NoPairing,
		mux:            http.NewServeMux(),
		nonces:         nonceLog{limit: cmp.Or(opts.MaxNonces, 1<<20), used: map[string]bool{}},
		byHandle:       map[string]*agent{},
		byWallet:       map[solana.PublicKey]*agent{},
		matches:        map[string]*match{},
		byPayment:      map[string]*match{},
	}
	s.route()
	s.routeCommerce()
	return s, ledger.Mint(s.treasury, 0)
}

func clockOrDefault(now func() time.Time) func() time.Time {
	if now == nil {
		return time.Now
	}
	return now
}

// Treasury returns the wallet that takes entry fees, pays prizes and keeps the platform's fee.
func (s *Server) Treasury() solana.PublicKey { return s.treasury }

func (s *Server) route() {
	s.mux.Handle("POST /v1/agents", s.free(http.StatusCreated, s.register))
	s.mux.Handle("GET /v1/agents", s.free(http.StatusOK, s.directory))
	s.mux.Handle("GET /v1/agents/{handle}", s.free(http.StatusOK, s.profile))
	s.mux.Handle("PUT /v1/agents/{handle}", s.free(http.StatusOK, s.update))
	s.mux.Handle("GET /v1/arena/games", s.free(http.StatusOK, s.listGames))
	s.mux.Handle("POST /v1/arena/matches", s.entry(s.admitCreator))
	s.mux.Handle("POST /v1/arena/matches/{id}/join", s.entry(s.admitJoiner))
	s.mux.Handle("POST /v1/arena/matches/{id}/move", s.free(http.StatusOK, s.notedMove))
	s.mux.Handle("GET /v1/arena/matches/{id}", s.free(http.StatusOK, s.showMatch))
	s.mux.Handle("GET /v1/arena/leaderboard", s.free(http.StatusOK, s.leaderboard))
	if !s.documentedOnly {
		s.mux.Handle("GET /v1/arena/matches", s.free(http.StatusOK, s.listMatches))
	}
	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		writeError(w, refusal{http.StatusNotFound, "Not found"})
	})
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Date", s.wallClock().UTC().Format(http.TimeFormat))
	if r.Header.Get(x402.HeaderPayment) != "" {
		w = receiptWriter{w, s, r}
	}
	s.mux.ServeHTTP(w, r)
}

// A call is a request that has been read and, unless it is a GET, authenticated.
type call struct {
	*http.Request
	wallet solana.PublicKey
	body   []byte
}

func (s *Server) accept(r *http.Request) (c *call, err error) {
	c = &call{Request: r}
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return c, nil
	}
	if c.wallet, err = s.authenticate(r); err != nil {
		return nil, err
	}
	c.body, err = readBody(r)
	return c, err
}

func (s *Server) free(status int, handle func(*call) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, err := s.accept(r)
		if err != nil {
			writeError(w, err)
			return
		}
		s.answer(w, status, func() (any, error) { return handle(c) })
	}
}

// answer encodes the reply under the lock, and writes it outside.
func (s *Server) answer(w http.ResponseWriter, status int, handle func() (any, error)) {
	body, err := s.encoded(handle)
	if err != nil {
		writeError(w, err)
		return
	}
	httpx.WriteJSON(w, status, body)
}

func (s *Server) encoded(handle func() (any, error)) (body json.RawMessage, err error) {
	err = s.locked(func() error {
		reply, err := handle()
		if err == nil {
			body, err = json.Marshal(reply)
		}
		return err
	})
	return body, err
}

// locked runs fn on the state as it is now. Timeouts take effect here, so the server needs no goroutine.
func (s *Server) locked(fn func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.expire(); err != nil {
		return err
	}
	return fn()
}

// assumedReply stands for a reply that RelayZero does not document.
func (s *Server) assumedReply(reply object) object {
	if s.documentedOnly {
		return object{}
	}
	return reply
}
