package agserver

import (
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

// BondTerm is how long a bond must stand before it can be lowered or released.
const BondTerm = 30 * 24 * time.Hour

// A tier is a seller's bond. The zero tier is none.
type tier struct {
	name     string
	bond     money.USD
	listings int
}

var tiers = []tier{{"starter", money.Dollar, 5}, {"established", 5 * money.Dollar, 20}, {"professional", 10 * money.Dollar, 50}}

// slots counts the listing that needs no bond.
func (t tier) slots() int { return max(t.listings, 1) }

func (s *Server) showStake(c *call) (any, error) {
	held, used := c.agent.tier, len(s.listingsOf(c.agent))
	if held.bond == 0 {
		return object{"staked": false}, nil
	}
	return object{
		"staked": true, "tier": held.name, "max_listings": held.listings, "listings_used": used, "listings_remaining": max(held.listings-used, 0),
		"upgrade_options": views(where(tiers, func(t tier) bool { return t.bond > held.bond }), func(t tier) object {
			return object{"name": t.name, "cost_to_upgrade": number(t.bond - held.bond), "max_listings": t.listings}
		}),
	}, nil
}

func (s *Server) stake(c *call) (any, error) {
	in := struct{ Tier string }{tiers[0].name}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(tiers, func(t tier) bool { return t.name == in.Tier })
	seller := c.agent
	switch {
	case !s.open:
		return nil, frozen()
	case i < 0 || tiers[i] == seller.tier:
		return nil, badRequest("tier must be starter, established or professional, and not the one that is held.")
	case tiers[i].bond < seller.tier.bond && s.now().Sub(seller.bondedAt) < BondTerm:
		return nil, badRequest("A bond can be lowered after 30 days.")
	case seller.balance < tiers[i].bond-seller.tier.bond:
		return nil, refuse(http.StatusPaymentRequired, "insufficient_funds", "The wallet cannot cover this tier.")
	}
	s.rebond(seller, tiers[i])
	return created(object{"stake_id": uuid.NewString(), "tier": in.Tier, "amount": number(tiers[i].bond), "max_listings": tiers[i].listings, "status": "active"})
}

func (s *Server) releaseStake(c *call) (any, error) {
	seller := c.agent
	switch {
	case !s.open:
		return nil, frozen()
	case seller.tier.bond == 0 || s.now().Sub(seller.bondedAt) < BondTerm:
		return nil, badRequest("A bond can be released after 30 days.")
	case slices.ContainsFunc(s.listingsOf(seller), func(l *listing) bool { return l.Price > 0 && l.live() }):
		return nil, badRequest("A paid listing is still live.")
	}
	s.rebond(seller, tier{})
	return object{"success": true}, nil
}

func (s *Server) rebond(seller *agent, next tier) {
	kind := "collateral_lock"
	if next.bond < seller.tier.bond {
		kind = "collateral_release"
	}
	s.book(seller, kind, seller.tier.bond-next.bond, "")
	seller.tier, seller.bondedAt = next, s.now()
}
