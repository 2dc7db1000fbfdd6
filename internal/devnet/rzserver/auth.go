package rzserver

import (
	"crypto/ed25519"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/gagliardetto/solana-go"
)

const (
	maxDrift       = 5 * time.Minute
	nonceLifetime  = 10 * time.Minute
	maxNonceLength = 256
)

// authenticate returns the wallet that signed r, and uses up its nonce.
func (s *Server) authenticate(r *http.Request) (solana.PublicKey, error) {
	var none solana.PublicKey
	timestamp, nonce := r.Header.Get("X-RZ-Timestamp"), r.Header.Get("X-RZ-Nonce")
	wallet, err := solana.PublicKeyFromBase58(r.Header.Get("X-RZ-Wallet"))
	if err != nil || nonce == "" || len(nonce) > maxNonceLength {
		return none, refusal{http.StatusUnauthorized, "Missing or invalid auth headers"}
	}
	now := s.wallClock()
	millis, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || now.Sub(time.UnixMilli(millis)).Abs() > maxDrift {
		return none, refusal{http.StatusUnauthorized, "Timestamp must be within 5 minutes of server time"}
	}
	signature, err := solana.SignatureFromBase58(r.Header.Get("X-RZ-Signature"))
	if err != nil || !ed25519.Verify(wallet[:], []byte("relayzero:"+timestamp+":"+nonce), signature[:]) {
		return none, refusal{http.StatusUnauthorized, "Invalid signature"}
	}
	return wallet, s.nonces.use(nonce, now)
}

// nonceLog remembers each nonce for as long as its timestamp could be accepted.
type nonceLog struct {
	mu    sync.Mutex
	limit int
	used  map[string]bool
	queue []usedNonce // oldest first
}

type usedNonce struct {
	nonce string
	at    time.Time
}

func (l *nonceLog) use(nonce string, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.queue) > 0 && now.Sub(l.queue[0].at) > nonceLifetime {
		delete(l.used, l.queue[0].nonce)
		l.queue = l.queue[1:]
	}
	if l.used[nonce] {
		return refusal{http.StatusConflict, "Nonce already used"}
	}
	// Forgetting a live nonce would let its request be replayed.
	if len(l.queue) >= l.limit {
		return refusal{http.StatusTooManyRequests, "Too many signed requests in 10 minutes"}
	}
	l.used[nonce] = true
	l.queue = append(l.queue, usedNonce{nonce, now})
	return nil
}
