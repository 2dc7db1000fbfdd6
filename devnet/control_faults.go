package devnet

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// A verb reads its arguments and returns the call to make, so that a bad argument changes nothing.
type verb func(*arguments) func() error

// verbs names the network's methods for other processes.
func (n *Network) verbs() map[string]verb {
	plain := func(f func()) verb {
		return func(*arguments) func() error { return func() error { f(); return nil } }
	}
	return map[string]verb{
		"drop-next-request":             verb1(n.DropNextRequest, text("route")),
		"drop-next-response":            verb1(n.DropNextResponse, text("route")),
		"delay-next-request":            verb2(n.DelayNextRequest, text("route"), duration("by")),
		"delay-next-response":           verb2(n.DelayNextResponse, text("route"), duration("by")),
		"refuse-next":                   verb2(n.RefuseNext, text("route"), number[int]("status", 16)),
		"outage":                        verb1(n.Outage, text("route")),
		"lag":                           verb2(n.Lag, text("route"), number[uint64]("blocks", 64)),
		"limit-like":                    verb2(n.LimitLike, text("route"), text("provider")),
		"spike-fees":                    verb1(n.SpikeFees, number[uint64]("wei", 64)),
		"reorg":                         verb1(n.Reorg, number[uint64]("blocks", 64)),
		"reorg-away":                    verb1(n.ReorgAway, number[uint64]("blocks", 64)),
		"mine":                          verb1(n.Mine, number[uint64]("blocks", 64)),
		"advance-solana":                verb1(infallible(n.AdvanceSolana), number[uint32]("blocks", 32)),
		"skew-clock":                    verb1(infallible(n.SkewClock), duration("by")),
		"chaos":                         verb1(infallible(n.Chaos), number[uint64]("seed", 64)),
		"drop-next-transaction":         plain(n.DropNextTransaction),
		"price-out-next-transaction":    plain(n.PriceOutNextTransaction),
		"expire-blockhashes":            plain(n.ExpireBlockhashes),
		"expire-next-payment":           plain(n.ExpireNextPayment),
		"pend-next-settlement":          plain(n.PendNextSettlement),
		"break-streams":                 plain(n.BreakStreams),
		"silence-streams":               plain(n.SilenceStreams),
		"cut-over":                      plain(n.CutOver),
		"open-agoragentic":              plain(n.OpenAgoragentic),
		"freeze-agoragentic":            plain(n.FreezeAgoragentic),
		"freeze-agoragentic-after-next": verb1(n.FreezeAgoragenticAfterNext, text("route")),
		"limit-agoragentic":             plain(n.LimitAgoragentic),
		"heal":                          plain(n.Heal),
		"limit-rate": func(args *arguments) func() error {
			route, perSecond, style := text("route")(args), number[uint]("per-second", 32)(args), text("style")(args)
			return func() error { return n.LimitRate(route, perSecond, style) }
		},
	}
}

// Verbs lists the faults that the control server can cause.
func Verbs() []string { return slices.Sorted(maps.Keys(new(Network).verbs())) }

func (n *Network) serveFault(w http.ResponseWriter, r *http.Request) {
	prepare, err := choose("verb", n.verbs(), r.PathValue("verb"))
	if err == nil {
		args := &arguments{request: r}
		call := prepare(args)
		if err = args.err; err == nil {
			err = call()
		}
	}
	if err != nil {
		httpx.WriteJSON(w, http.StatusBadRequest, map[string]string{"error": err.Error()})
		return
	}
	n.serveFired(w, r)
}

func (n *Network) serveFired(w http.ResponseWriter, _ *http.Request) {
	httpx.WriteJSON(w, http.StatusOK, n.Fired())
}

// arguments is a request's form, and what is wrong with the fields read so far.
type arguments struct {
	request *http.Request
	err     error
}

type argument[T any] func(*arguments) T

func parsed[T any](name, remedy string, parse func(string) (T, error)) argument[T] {
	return func(args *arguments) T {
		value, err := parse(args.request.FormValue(name))
		if err != nil {
			args.err = errors.Join(args.err, fmt.Errorf("%s: %s", name, remedy))
		}
		return value
	}
}

func text(name string) argument[string] {
	return func(args *arguments) string { return args.request.FormValue(name) }
}

func duration(name string) argument[time.Duration] {
	return parsed(name, "give a time with its unit, such as 90s", time.ParseDuration)
}

func number[T int | uint | uint32 | uint64](name string, bits int) argument[T] {
	return parsed(name, fmt.Sprintf("give a whole number of at most %d bits", bits), func(s string) (T, error) {
		n, err := strconv.ParseUint(s, 10, bits)
		return T(n), err
	})
}

func verb1[A any](f func(A) error, first argument[A]) verb {
	return func(args *arguments) func() error {
		a := first(args)
		return func() error { return f(a) }
	}
}

func verb2[A, B any](f func(A, B) error, first argument[A], second argument[B]) verb {
	return func(args *arguments) func() error {
		a, b := first(args), second(args)
		return func() error { return f(a, b) }
	}
}

func infallible[A any](f func(A)) func(A) error {
	return func(a A) error { f(a); return nil }
}
