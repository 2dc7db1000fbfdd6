package devnet

import (
	"fmt"
	"net/http"
	"time"

	"github.com/souk/souk/internal/devnet/faults"
)

// The kinds of fault that [Network.Fired] counts.
const (
	LostRequest        = "lost request"
	LostResponse       = "lost response"
	Delay              = "delay"
	RateLimit          = "rate limit"
	Refusal            = "refusal"
	PendingSettlement  = "pending settlement"
	StaleBlockhash     = "stale blockhash"
	ClockSkew          = "clock skew"
	FeeSpike           = "fee spike"
	DroppedTransaction = "dropped transaction"
	Reorg              = "reorg"
	LaggingRead        = "lagging read"
	ProviderLimit      = "provider limit"
	BrokenStream       = "broken stream"
	SilentStream       = "silent stream"
)

// The names by which a route can choose a part.
const (
	partEVM         = "evm"
	partEVMBackup   = "evm-backup"
	partSubgraph    = "subgraph"
	partSolana      = "solana"
	partFacilitator = "facilitator"
	partRelayZero   = "relayzero"
	partAgoragentic = "agoragentic"
	partXMTP        = "xmtp"
	partShop        = "shop"
)

// DropNextRequest breaks the connection of the next request on a route, before it has any effect.
//
// A route is an HTTP route such as "POST /v1/arena/matches/{id}/join", or an RPC such as "eth_getLogs" or
// "SendGroupMessages". The word "paid" before it chooses requests that carry an x402 payment, and a part's
// name before that chooses one server: evm, evm-backup, subgraph, solana, facilitator, relayzero, agoragentic, xmtp or shop.
// Either may stand alone. Each call of a verb with Next in its name affects one more request.
func (n *Network) DropNextRequest(route string) error { return n.once(route, n.dropRequest()) }

// DropNextResponse lets the next request on a route take effect, and then breaks its connection.
func (n *Network) DropNextResponse(route string) error { return n.once(route, n.dropResponse()) }

// DelayNextRequest holds back the next request on a route. It takes effect even if its client has given up.
func (n *Network) DelayNextRequest(route string, d time.Duration) error {
	return n.once(route, n.faults.Counted(Delay, n.faults.DelayRequest(d)))
}

// DelayNextResponse lets the next request on a route take effect, and holds back its response.
func (n *Network) DelayNextResponse(route string, d time.Duration) error {
	return n.once(route, n.faults.Counted(Delay, n.faults.DelayResponse(d)))
}

// RefuseNext answers the next request on a route with an HTTP status such as 429 or 503. The request has no effect.
func (n *Network) RefuseNext(route string, status int) error {
	if status < 400 || status > 599 {
		return fmt.Errorf("devnet: status: %d is no refusal; give one from 400 to 599", status)
	}
	return n.once(route, n.refuse(status))
}

// Outage answers every request on a route with 503, until [Network.Heal].
func (n *Network) Outage(route string) error {
	return n.always(Refusal, route, n.refuse(http.StatusServiceUnavailable))
}

// Heal ends every standing fault, and forgets those that are still waiting for their request.
func (n *Network) Heal() {
	n.faults.Clear()
	n.xmtp.Heal()
	n.agoragentic.Heal()
	n.skew.Store(0)
	n.chaotic.Store(false)
}

// Fired counts the faults that have really struck, by kind, such as [LostResponse].
func (n *Network) Fired() map[string]int { return n.faults.Fired() }

func (n *Network) dropRequest() faults.Effect {
	return n.faults.Counted(LostRequest, faults.DropRequest)
}

func (n *Network) dropResponse() faults.Effect {
	return n.faults.Counted(LostResponse, faults.DropResponse)
}

func (n *Network) refuse(status int) faults.Effect {
	if status == http.StatusTooManyRequests {
		return n.faults.Counted(RateLimit, faults.Refuse(status))
	}
	return n.faults.Counted(Refusal, faults.Refuse(status))
}

func (n *Network) once(route string, effect faults.Effect) error {
	parsed, err := n.faults.Parse(route)
	if err != nil {
		return fmt.Errorf("devnet: %w", err)
	}
	n.faults.Once(parsed, effect)
	return nil
}

func (n *Network) always(name, route string, effect faults.Effect) error {
	parsed, err := n.faults.Parse(route)
	if err != nil {
		return fmt.Errorf("devnet: %w", err)
	}
	n.faults.Always(name, parsed, effect)
	return nil
}
