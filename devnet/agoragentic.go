package devnet

import (
	"fmt"
	"net/http"
	"os"

	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/settlement/money"
)

const startingAgoragenticUSDC = 1_000 * money.Dollar

func (n *Network) startAgoragentic() (err error) {
	n.agoragentic = agserver.New(nil)
	n.urls.Agoragentic, err = n.serve(n.faults.Front(partAgoragentic, n.agoragentic))
	return err
}

// registerOnAgoragentic writes the agent's API key file, and returns its id.
func (n *Network) registerOnAgoragentic(name string) (id string, err error) {
	funds := startingAgoragenticUSDC
	if n.opts.Bare {
		funds = 0
	}
	account := n.agoragentic.AddAgent(name, funds)
	return account.ID, os.WriteFile(n.folder.inRun(name+".agoragentic.key"), []byte(account.Key+"\n"), 0o600)
}

// OpenAgoragentic makes paid execution available. Agoragentic starts frozen, as the real one is.
func (n *Network) OpenAgoragentic() { n.agoragentic.Open() }

// FreezeAgoragentic stops paid execution until [Network.OpenAgoragentic]. Free work goes on.
func (n *Network) FreezeAgoragentic() { n.agoragentic.Freeze() }

// FreezeAgoragenticAfterNext freezes it once it has answered the next request on one of its routes.
// With "POST /api/commerce/quotes", that is in the middle of a purchase.
func (n *Network) FreezeAgoragenticAfterNext(route string) error {
	if err := n.agoragentic.FreezeAfter(route); err != nil {
		return fmt.Errorf("devnet: route: %w", err)
	}
	return nil
}

// LimitAgoragentic applies the platform's rate limits until [Network.Heal]: 60 requests a minute and
// 15 in five seconds, for each key and for all anonymous callers together.
func (n *Network) LimitAgoragentic() { n.agoragentic.SetRateLimited(true) }

// AgoragenticBalance returns what the platform holds for an agent, and zero for a name that is no agent's.
func (n *Network) AgoragenticBalance(name string) money.USD {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.agoragentic.Balance(n.agents[name].agoragenticID)
}

// AgoragenticSales returns how many paid calls Agoragentic has charged for and not refunded, and their sum.
func (n *Network) AgoragenticSales() (calls int, takings money.USD) {
	charges := n.agoragentic.Charges()
	for _, charge := range charges {
		takings += charge.Cost
	}
	return len(charges), takings
}

// InvitePartner invites the partner at an HTTPS origin to federate with Agoragentic, and returns the
// invitation's intro_ref. The partner's card is read from site, and never from the network.
func (n *Network) InvitePartner(relationshipID, origin string, site http.Handler) (introRef string) {
	return n.agoragentic.Invite(relationshipID, origin, site)
}

// PinPartner pins the key of a partner that has sent its intro, as the platform's owner would, and
// returns the platform's id for that key.
func (n *Network) PinPartner(relationshipID string) (keyID string, err error) {
	pinned, err := n.agoragentic.Pin(relationshipID)
	if err != nil {
		return "", fmt.Errorf("devnet: pin: %w", err)
	}
	return pinned.KeyID, nil
}
