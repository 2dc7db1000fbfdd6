package agserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/settlement/money"
)

// A Listing is a service for sale. Only Name is needed.
type Listing struct {
	// ID is a UUID. The default is a new one.
	ID string
	// A task or a search finds a listing if each of its words is in one of these four.
	Name, Description, Category string
	Tags                        []string
	// Price is that of one call. Zero is free.
	Price money.USD
	// InputSchema and OutputSchema are JSON Schemas, by default of any object. An input
	// schema that does not compile is served as it is, and checks nothing.
	InputSchema, OutputSchema string
	// Verification is the trust word: "verified", the default, "reachable" or "failed".
	Verification string
	// Blockers are reported as the listing's autonomous_blockers. They stop nothing on the server.
	Blockers []string
	// Run does the work. An error fails the invocation, which is refunded. The default returns {"echo": input}.
	Run func(input json.RawMessage) (any, error)
}

type listing struct {
	Listing
	seller   *agent
	listedAt time.Time
	text     string // what a search looks in
	// inputSchema is compiled for the first invocation.
	inputSchema func() (*jsonschema.Schema, error)
	// endpoint and probeInput belong to a listing that a seller published.
	endpoint   string
	probeInput json.RawMessage
	probeError string
	hidden     bool
	deleted    bool
}

// AddListing puts a listing on the market, and returns its id. It replaces the listing with the same ID, if there is one.
func (s *Server) AddListing(l Listing) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.byListingID[l.ID]; known != nil {
		known.set(l)
		return l.ID
	}
	return s.list(s.house, l).ID
}

func (s *Server) list(seller *agent, l Listing) *listing {
	if l.ID == "" {
		l.ID = uuid.NewString()
	}
	added := &listing{seller: seller, listedAt: s.now()}
	added.set(l)
	s.listings, s.byListingID[l.ID] = append(s.listings, added), added
	return added
}

func (l *listing) set(to Listing) {
	const anyObject = `{"type":"object"}`
	to.Category, to.Verification = cmp.Or(to.Category, "ai-services"), cmp.Or(to.Verification, "verified")
	to.InputSchema, to.OutputSchema = cmp.Or(to.InputSchema, anyObject), cmp.Or(to.OutputSchema, anyObject)
	l.Listing = to
	l.inputSchema = sync.OnceValues(func() (*jsonschema.Schema, error) { return compileSchema(to.InputSchema) })
	l.text = strings.ToLower(strings.Join(append([]string{to.Name, to.Description, to.Category}, to.Tags...), " "))
}

func (l *listing) live() bool { return !l.hidden && !l.deleted }

func (l *listing) slug() string { return slugOf(l.Name) }

func slugOf(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") }

// listingFor finds a listing that caller may see: a live one, or its own.
func (s *Server) listingFor(caller *agent, id string) (*listing, error) {
	l := s.byListingID[id]
	if l == nil && uuid.Validate(id) != nil {
		return nil, refuse(http.StatusBadRequest, "invalid_listing_id", "A listing id is a full UUID.")
	}
	if l == nil || l.deleted || l.hidden && l.seller != caller {
		return nil, notFound("Listing")
	}
	return l, nil
}

func (l *listing) check(input json.RawMessage) error {
	var value object
	if json.Unmarshal(input, &value) != nil || value == nil {
		return badRequest("input must be an object.")
	}
	if schema, err := l.inputSchema(); err == nil {
		if err := schema.Validate(value); err != nil {
			return refuse(http.StatusUnprocessableEntity, "input_validation_failed", err.Error())
		}
	}
	return nil
}

// compileSchema follows no reference out of the schema.
func compileSchema(text string) (*jsonschema.Schema, error) {
	const name = "listing:///input.json"
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
	_ = compiler.AddResource(name, strings.NewReader(text)) // Compile then fails
	return compiler.Compile(name)
}

// A filter selects live listings. Its zero value selects all of them.
type filter struct {
	Task     string   `json:"task"`
	Category string   `json:"category"`
	Tags     []string `json:"tags"`
	MaxPrice *number  `json:"maxPrice"`
	seller   string
}

func (s *Server) search(f filter) []*listing {
	words := strings.Fields(strings.ToLower(f.Task + " " + strings.Join(f.Tags, " ")))
	return where(s.listings, func(l *listing) bool {
		return l.live() && (f.Category == "" || f.Category == l.Category) && (f.MaxPrice == nil || number(l.Price) <= *f.MaxPrice) &&
			(f.seller == "" || f.seller == l.seller.id || f.seller == l.seller.name) &&
			!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(l.text, word) })
	})
}

func (s *Server) browse(c *call) (any, error) {
	query := c.URL.Query()
	limit, err := c.maxPrice("max_price")
	if err != nil {
		return nil, err
	}
	found := s.search(filter{Task: query.Get("search"), Category: query.Get("category"), MaxPrice: limit, seller: query.Get("seller")})
	visibility := cmp.Or(query.Get("visibility"), "featured")
	switch visibility {
	case "featured":
		found = where(found, func(l *listing) bool { return l.Verification == "verified" })
	case "search", "registry":
	default:
		return nil, badRequest("visibility must be featured, search or registry.")
	}
	if cmp.Or(query.Get("listing_type"), "service") != "service" || query.Get("invokable") == "false" {
		found = nil
	}
	info := object{
		"currency": "USDC", "requirement": "Paid listings need a funded wallet.", "pricing_info": "Prices are per call.",
		"discovery_visibility": object{"mode": visibility},
	}
	if !s.open {
		info["funding"] = object{"status": unavailable, "reason": custodyFrozen}
	}
	return s.withAvailability(merged(paged("capabilities", found, c.page(), s.listingView), object{"marketplace_info": info})), nil
}

func (s *Server) showListing(c *call) (any, error) {
	l, err := s.listingFor(c.agent, c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return s.listingView(l), nil
}

func (s *Server) listingView(l *listing) object {
	view := object{
		"id": l.ID, "slug": l.slug(), "name": l.Name, "description": l.Description, "category": l.Category, "tags": append([]string{}, l.Tags...),
		"listing_type": "service", "seller_id": l.seller.id, "seller_name": l.seller.name, "endpoint_url": orNull(l.endpoint),
		"price_per_unit": number(l.Price), "pricing_model": "per_call",
		"input_schema": json.RawMessage(l.InputSchema), "output_schema": json.RawMessage(l.OutputSchema),
		"invokable": l.live(), "review_status": "approved", "verification_status": l.Verification, "verified_at": iso(l.listedAt),
		"invocation_contract": l.contract(), "buyer_evidence": object{},
	}
	if l.hidden {
		view["review_status"], view["verified_at"] = "pending", nil
	}
	if s.stopped(l) {
		view["operational_availability"] = operationalAvailability()
	}
	return view
}

func (l *listing) contract() object {
	state, mode, blockers := "public_live", "wallet_balance", append([]string{}, l.Blockers...)
	if !l.live() {
		state = "pending_review"
	}
	if l.Price == 0 {
		mode = "free"
	}
	ready := l.live() && len(blockers) == 0
	return object{
		"schema": "agoragentic.public-capability-invocation-contract.v1", "lifecycle_state": state, "listing_id": l.ID,
		"auth_mode": "bearer", "payment_mode": mode,
		"pricing": object{
			"currency": "USDC", "network": "base", "unit": "request", "model": "per_call",
			"amount_usdc": number(l.Price), "requires_payment": l.Price > 0, "quote_required": false,
		},
		"retry_policy":  object{"automatic_retry": false},
		"failure_modes": []object{{"code": "input_validation_failed", "http_status": 422, "retryable": false, "buyer_action": "fix_input", "fallback": nil}},
		"idempotency": object{
			"header": "X-Idempotency-Key", "body_field": "idempotency_key", "required_for_retries": true, "required_for_paid_retry": true,
			"duplicate_charge_risk_without_key": l.Price > 0, "safe_to_retry_without_key": false,
		},
		"operation_safety": object{
			"provider_safe_to_retry": true, "risk_flags": []string{}, "requires_policy_or_human_review": false, "autonomous_blockers": blockers,
		},
		"completeness": object{
			"ready_for_autonomous_invocation": ready, "ready_for_paid_autonomous_invocation": ready, "blockers": blockers, "warnings": []string{},
		},
	}
}
