package agserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// loopbackClient uses no proxy and follows no redirect, so a call goes only where [onLoopback] has looked.
func loopbackClient() *http.Client {
	client := httpx.NewClient(&http.Transport{DisableKeepAlives: true})
	client.Timeout = 30 * time.Second
	return client
}

func onLoopback(endpoint string) bool {
	u, err := url.Parse(endpoint)
	if err != nil || u.Scheme != "http" {
		return false
	}
	addr, _ := netip.ParseAddr(u.Hostname()) // a name is no address, and so no loopback one
	return addr.IsLoopback() || u.Hostname() == "localhost"
}

func (s *Server) callSeller(ctx context.Context, method, endpoint string, body []byte) (json.RawMessage, error) {
	req, err := http.NewRequestWithContext(ctx, method, endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.sellers.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	reply, err := httpx.ReadAll(resp.Body, maxBody)
	switch {
	case err != nil:
		return nil, err
	case resp.StatusCode/100 != 2:
		return nil, fmt.Errorf("the endpoint answered %s with %d", method, resp.StatusCode)
	case method == http.MethodPost && !json.Valid(reply):
		return nil, errors.New("the endpoint did not answer with JSON")
	}
	return reply, nil
}

// probe keeps a listing hidden unless its endpoint answers a HEAD and then a POST.
func (s *Server) probe(ctx context.Context, l *listing) {
	endpoint, input := l.endpoint, l.probeInput
	l.hidden = true
	err := errors.New("the listing has no endpoint_url")
	if endpoint != "" {
		s.unlocked(func() {
			if _, err = s.callSeller(ctx, http.MethodHead, endpoint, nil); err == nil {
				_, err = s.callSeller(ctx, http.MethodPost, endpoint, input)
			}
		})
	}
	l.hidden, l.Verification, l.probeError = false, "verified", ""
	if err != nil {
		l.hidden, l.Verification, l.probeError = true, "failed", err.Error()
	}
}

// An offer is a listing as its seller writes it.
type offer struct {
	Name, Description, Category string
	Tags                        []string
	Price                       *number         `json:"price_per_unit"`
	Endpoint                    string          `json:"endpoint_url"`
	InputSchema                 json.RawMessage `json:"input_schema"`
	OutputSchema                json.RawMessage `json:"output_schema"`
	ProbeInput                  json.RawMessage `json:"sandbox_probe_input"`
}

// read takes the members that the request has, and keeps the rest.
func (o *offer) read(c *call) error {
	switch err := c.decode(o); {
	case err != nil:
		return err
	case o.Name == "" || o.Description == "" || o.Category == "" || o.Price == nil:
		return badRequest("name, description, category and price_per_unit are required.")
	case *o.Price > 0 && *o.Price < number(minPrice):
		return badRequest("The lowest paid price is 0.01.")
	case o.Endpoint != "" && !onLoopback(o.Endpoint):
		return badRequest("The devnet calls sellers only on loopback: endpoint_url must be like http://127.0.0.1:8080/.")
	}
	return nil
}

func (o *offer) apply(l *listing) {
	l.set(Listing{
		ID: l.ID, Name: o.Name, Description: o.Description, Category: o.Category, Tags: o.Tags, Price: money.USD(*o.Price),
		InputSchema: string(o.InputSchema), OutputSchema: string(o.OutputSchema),
	})
	l.endpoint, l.probeInput = o.Endpoint, json.RawMessage(cmp.Or(string(o.ProbeInput), "{}"))
}

func (s *Server) listingsOf(seller *agent) []*listing {
	return where(s.listings, func(l *listing) bool { return l.seller == seller && !l.deleted })
}

func (s *Server) publish(c *call) (any, error) {
	var o offer
	if err := o.read(c); err != nil {
		return nil, err
	}
	if len(s.listingsOf(c.agent)) >= c.agent.tier.slots() {
		return nil, refuse(http.StatusForbidden, "stake_required", "More listings need a bond, or a larger one: POST /api/stake.")
	}
	l := s.list(c.agent, Listing{})
	o.apply(l)
	s.probe(c.Context(), l)
	return created(s.listingView(l))
}

func (s *Server) ownListing(c *call) (*listing, error) {
	l, err := s.listingFor(c.agent, c.PathValue("id"))
	if err == nil && l.seller != c.agent {
		return nil, forbidden("The listing is another seller's.")
	}
	return l, err
}

func (s *Server) amend(c *call) (any, error) {
	l, err := s.ownListing(c)
	if err != nil {
		return nil, err
	}
	o := offer{
		l.Name, l.Description, l.Category, append([]string{}, l.Tags...), new(number(l.Price)), l.endpoint,
		json.RawMessage(l.InputSchema), json.RawMessage(l.OutputSchema), bytes.Clone(l.probeInput),
	}
	if err := o.read(c); err != nil {
		return nil, err
	}
	o.apply(l)
	s.probe(c.Context(), l)
	return s.listingView(l), nil
}

func (s *Server) delist(c *call) (any, error) {
	l, err := s.ownListing(c)
	if err != nil {
		return nil, err
	}
	l.deleted = true
	return object{"success": true, "id": l.ID}, nil
}

func (s *Server) sellerStatus(c *call) (any, error) {
	own := s.listingsOf(c.agent)
	return object{
		"agent_id": c.agent.id, "listings": len(own), "live_listings": len(where(own, (*listing).live)),
		"free_listing_available": len(own) == 0, "bond_posted": c.agent.tier.bond > 0, "total_earned": number(c.agent.earned()),
	}, nil
}

func (s *Server) sellerHealth(c *call) (any, error) {
	return object{"listings": views(s.listingsOf(c.agent), func(l *listing) object {
		return object{"id": l.ID, "name": l.Name, "verification_status": l.Verification, "visible": l.live(), "last_error": orNull(l.probeError)}
	})}, nil
}

func (s *Server) sellerDemand(*call) (any, error) {
	calls := map[string]int{}
	for _, inv := range s.invocations {
		calls[inv.listing.Category]++
	}
	return object{"calls_by_category": calls}, nil
}

func (s *Server) sellerActivity(c *call) (any, error) {
	return object{"invocations": views(newest(c.agent.sold, recentItems), (*invocation).receipt)}, nil
}
