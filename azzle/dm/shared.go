package dm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/catchup"
	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp"
)

const partingTime = 2 * time.Second

// Shared is the [negotiation.Transport] of a fleet. Its processes have one installation between
// them. Whichever holds the lease on it relays for all, and another takes over when that one stops.
// Messages wait in the store, sealed, until they are sent or handled. It is safe for concurrent use.
type Shared struct {
	desk
	open   func(context.Context) (*xmtp.Client, error)
	log    *slog.Logger
	nudges nudges
	// refusal is why this process last failed to open the installation.
	refusal atomic.Pointer[error]
	serving atomic.Bool

	// enrolled holds when this process last said that each reader is still there.
	enrolled sync.Map

	starting sync.Once
	life     context.Context
	end      context.CancelFunc
	running  sync.WaitGroup
}

var _ negotiation.Transport = (*Shared)(nil)

// NewShared does no I/O. From its first use on, the transport offers to relay. Each time
// that it gets the lease it calls open for a new client of the wallet on db, which it later closes.
// Key returns that client's sealing key, and is called only once the fleet has an installation.
func NewShared(
	db *store.Store, wallet common.Address,
	open func(context.Context) (*xmtp.Client, error), key func(context.Context) (*xmtp.SealingKey, error), opts *Options,
) *Shared {
	s := &Shared{desk: desk{db, wallet.Hex(), &seal{key: key}}, open: open, log: opts.logger(), nudges: make(nudges, 1)}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Close leaves the installation, and what is still to be sent, to the other processes.
// If this one is the relay, it first gives the waiting messages a moment to leave, since it may be the last.
func (s *Shared) Close() {
	ctx, cancel := context.WithTimeout(s.life, partingTime)
	defer cancel()
	_ = poll(ctx, func() (bool, error) {
		if !s.serving.Load() {
			return true, nil
		}
		return s.allTriedBefore(ctx, math.MaxInt64)
	})
	s.end()
	s.starting.Do(func() {})
	s.running.Wait()
}

func (s *Shared) start() error {
	s.starting.Do(func() {
		s.running.Go(func() { reconcile.Sole(s.life, s.db, "dm/"+s.wallet, s.log, s.relay) })
	})
	if s.life.Err() != nil {
		return fmt.Errorf("dm: %w", xmtp.ErrClosed)
	}
	return nil
}

func (s *Shared) relay(ctx context.Context) {
	s.serving.Store(true)
	defer s.serving.Store(false)
	client, err := s.open(ctx)
	if err != nil {
		if ctx.Err() == nil && s.refusal.Swap(&err) == nil {
			s.log.WarnContext(ctx, "cannot join XMTP for the fleet; still trying", "error", err)
		}
		return
	}
	defer client.Close() // if that fails, its lease expires
	s.refusal.Store(nil)
	if s.announce(ctx, installation(client.Installation())) != nil {
		return
	}
	s.log.InfoContext(ctx, "this process now relays the fleet's messages")
	direct := New(s.db, func(context.Context) (*xmtp.Client, error) { return client, nil }, &Options{Logger: s.log})
	defer direct.Close()
	(&relay{desk: s.desk, direct: direct, log: s.log}).run(ctx, s.nudges)
}

// await polls for what only a relay can bring about, unless this process has just failed to be one.
func (s *Shared) await(ctx context.Context, check func() (done bool, err error)) error {
	earlier := s.refusal.Load()
	return poll(ctx, func() (bool, error) {
		done, err := check()
		if latest := s.refusal.Load(); !done && latest != nil && latest != earlier {
			return false, *latest
		}
		if done || err != nil {
			return done, err
		}
		return false, s.start()
	})
}

// Installation returns the fleet's, and waits until some process has registered it.
func (s *Shared) Installation(ctx context.Context) (key negotiation.Installation, err error) {
	if err := s.start(); err != nil {
		return key, err
	}
	err = s.await(ctx, func() (bool, error) {
		key, err = s.installation(ctx)
		return key != negotiation.Installation{}, err
	})
	return key, err
}

// Reachable has the relay ask the network whether a wallet has an inbox.
func (s *Shared) Reachable(ctx context.Context, wallet common.Address) (bool, error) {
	return s.ask(ctx, askReach, wallet)
}

// Send returns nil once the text is in the store, from where the relay sends it as [Transport.Send]
// does. Up to 1,024 texts may wait for one wallet, and they leave in order.
func (s *Shared) Send(ctx context.Context, to common.Address, text []byte) error {
	if err := checkText(text); err != nil {
		return err
	}
	if !s.seal.ready() {
		// Until there is an installation, nothing shows whether this process has the fleet's key.
		if _, err := s.Installation(ctx); err != nil {
			return err
		}
	}
	sealed, err := s.seal.close(ctx, s.placeOfLetter(to), text)
	if err == nil {
		_, err = s.request(ctx, sendLetter, to, sealed)
	}
	return err
}

// Flush waits until a relay has tried to send each text that is waiting now. It is for a program
// that may exit next, and be the last of its fleet.
func (s *Shared) Flush(ctx context.Context) error {
	var last int64
	if _, err := s.get(ctx, `SELECT COALESCE(MAX(number), 0) FROM dm_requests WHERE wallet = $1`, nil, &last); err != nil {
		return err
	}
	return s.await(ctx, func() (bool, error) { return s.allTriedBefore(ctx, last+1) })
}

func (s *Shared) request(ctx context.Context, kind kind, peer common.Address, body []byte) (number int64, err error) {
	if err := s.start(); err != nil {
		return 0, err
	}
	number, err = s.submit(ctx, kind, peer, body)
	s.nudges.give()
	return number, err
}

func (s *Shared) ask(ctx context.Context, kind kind, peer common.Address) (bool, error) {
	number, err := s.request(ctx, kind, peer, nil)
	if err != nil {
		return false, err
	}
	defer s.remove(context.WithoutCancel(ctx), number) //nolint:errcheck // the relay tidies up
	if s.db.Fleet() && !s.serving.Load() {
		_ = s.db.Queue().Add(ctx, []store.Job{{Queue: s.bell()}}) // the relay also polls
	}
	var answer string
	err = s.await(ctx, func() (bool, error) {
		answer, err = s.answerTo(ctx, number)
		return answer != "", err
	})
	if err == nil && answer != yes && answer != no {
		err = errors.New(answer)
	}
	return answer == yes, err
}

// Receive hands over the texts that are waiting, as [Transport.Receive] does. The fleet's calls
// take turns, so each text goes to one of them, and again only if its process dies or stalls in handle.
func (s *Shared) Receive(ctx context.Context, handle func(from negotiation.Sender, text []byte) error) error {
	return s.Reader("default").Receive(ctx, handle)
}

// Reader returns the transport with an inbox of its own, which gets every text that arrives after its
// first Receive. The processes that use the same name share it. One that is not read for a week is dropped.
func (s *Shared) Reader(name string) negotiation.Transport { return reader{s, "/" + name} }

type reader struct {
	*Shared
	name string
}

func (s reader) Receive(ctx context.Context, handle func(from negotiation.Sender, text []byte) error) error {
	if at, ok := s.enrolled.Load(s.name); !ok || time.Since(at.(time.Time)) > tidyEvery {
		if err := s.enrol(ctx, s.name); err != nil {
			return err
		}
		s.enrolled.Store(s.name, time.Now())
	}
	if err := s.start(); err != nil {
		return err
	}
	var behind error
	if catchup.Demanded(ctx) {
		_, behind = s.ask(ctx, askSync, common.Address{})
	}
	waiting, err := s.anyWaiting(ctx, s.name)
	if waiting {
		err = s.db.Hold(ctx, "dm/receive/"+s.wallet+s.name, func(ctx context.Context) error { return s.handOver(ctx, handle) })
	}
	return errors.Join(behind, err)
}

func (s reader) handOver(ctx context.Context, handle func(negotiation.Sender, []byte) error) (first error) {
	stuck := map[string]bool{}
	for after := int64(0); ; {
		page, err := s.waiting(ctx, s.name, after)
		if len(page) == 0 {
			return errors.Join(first, err)
		}
		for _, a := range page {
			if after = a.number; stuck[a.peer] || ctx.Err() != nil {
				continue
			}
			c, err := s.unseal(ctx, a)
			if errors.Is(err, errUnreadable) {
				s.log.WarnContext(ctx, "gave up a message", "error", err)
				err = nil
			} else if err == nil {
				err = handle(c.From, c.Text)
			}
			if err != nil {
				stuck[a.peer], first = true, cmp.Or(first, err)
			} else if err := s.markHandled(context.WithoutCancel(ctx), s.name, a); err != nil {
				return errors.Join(first, err)
			}
		}
	}
}
