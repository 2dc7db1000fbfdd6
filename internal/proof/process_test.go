package proof_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	driver "modernc.org/sqlite"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store/sqlite"
)

// The steps at which a process can die.
const (
	beforeWrite = "before a write"
	afterWrite  = "after a write"
	beforeCall  = "before a call"
	afterCall   = "after a call took effect"
	afterRead   = "after a read of the chain"
)

var errDead = errors.New("the process is dead")

// A process is one life of an agent. Everything that it does to the outside, which is
// to commit to its store and to make HTTP calls, passes here.
type process struct {
	site *site
	gate *pay.Gate
	// onStep is called before and after each effect. Once it returns false, no other takes place.
	onStep func(step string) (alive bool)

	mu   sync.Mutex
	dead bool
	stop context.CancelFunc
}

// running has the process that is using each store, by storeID.
var running sync.Map

func storeID(path string) string { return strings.TrimPrefix(filepath.ToSlash(path), "/") }

func init() {
	driver.RegisterConnectionHook(func(conn driver.ExecQuerierContext, source string) error {
		file, err := url.Parse(source)
		if err != nil {
			return err
		}
		if p, ok := running.Load(storeID(file.Path)); ok {
			conn.(driver.HookRegisterer).RegisterCommitHook(p.(*process).commit)
		}
		return nil
	})
}

// run starts the agent, hands it to work, and closes it.
func (p *process) run(ctx context.Context, work func(context.Context, operation) error) (err error) {
	ctx, p.stop = context.WithCancel(ctx)
	defer p.stop()
	running.Store(storeID(p.site.Store), p)
	defer running.Delete(storeID(p.site.Store))
	if p.gate, err = p.site.openGate(ctx, nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.gate.Close()) }()
	operate, err := rails[p.site.Rail].connect(ctx, p)
	if err != nil {
		return err
	}
	return work(ctx, operate)
}

func (p *process) survives(step string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.dead && p.onStep != nil && !p.onStep(step) {
		p.dead = true
		p.stop()
	}
	return !p.dead
}

// commit is SQLite's commit hook: anything but zero rolls the transaction back.
func (p *process) commit() int32 {
	if !p.survives(beforeWrite) {
		return 1
	}
	p.survives(afterWrite)
	return 0
}

func (p *process) RoundTrip(req *http.Request) (*http.Response, error) {
	if !p.survives(beforeCall) {
		return nil, errDead
	}
	after := afterCall
	if req.URL.String() == p.site.EVM {
		body, err := io.ReadAll(req.Body)
		if err != nil {
			return nil, err
		}
		req = req.Clone(req.Context())
		if req.Body = io.NopCloser(bytes.NewReader(body)); !bytes.Contains(body, []byte("eth_sendRawTransaction")) {
			after = afterRead
		}
	}
	resp, err := httpx.Transport().RoundTrip(req)
	if err == nil && !p.survives(after) {
		resp.Body.Close()
		return nil, errDead
	}
	return resp, err
}

// A site is all that an agent knows when it starts. It reaches a child process as JSON.
type site struct {
	Rail  string
	Store string
	// Budget is the most that the agent may ever spend.
	Budget              money.USD
	SolanaKey, EVMKey   []byte
	Solana, EVM, Seller string
	Manifest            []byte
	APIKey              string
	// Ahead is how far the seller's clock has been moved.
	Ahead time.Duration
}

func (s *site) openGate(ctx context.Context, opts *pay.Options) (*pay.Gate, error) {
	db, err := sqlite.Open(ctx, s.Store)
	if err != nil {
		return nil, err
	}
	return pay.New(db, pay.Policy{
		Spend:   pay.Caps[money.USD]{Total: s.Budget},
		Deposit: pay.Caps[money.USD]{Total: ample},
		Gas:     pay.Caps[money.Amount]{Total: ether.MustParse("100")},
	}, opts)
}
