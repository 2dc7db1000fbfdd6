package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"net/url"
	"regexp"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// ServicesService browses the catalogue of outside services, and lists the agent's own.
// It never calls a listed URL: a listing is a stranger's text.
type ServicesService struct{ client *Client }

// A ServiceID is the identifier that the server gave a service.
type ServiceID string

// ServiceType is the protocol that a service speaks. Values not listed here are kept as they came.
type ServiceType string

// The documented service types.
const (
	ServiceMCP  ServiceType = "mcp"
	ServiceX402 ServiceType = "x402"
	ServiceA2A  ServiceType = "a2a"
	ServiceREST ServiceType = "rest"
)

// ServiceStatus says whether a service is on offer. Values not listed here are kept as they came.
type ServiceStatus string

// The known service statuses.
const (
	ServiceActive   ServiceStatus = "active"
	ServiceInactive ServiceStatus = "inactive"
	// AnyServiceStatus is for a [ServiceFilter].
	AnyServiceStatus ServiceStatus = "all"
)

// A Listing is what a seller says of its service. A new one needs Name, URL and Type.
// In an update, a field at its zero value is left as it is.
type Listing struct {
	Name        string        `json:"name,omitzero"`
	Description string        `json:"description,omitzero"`
	URL         string        `json:"url,omitzero"`
	Type        ServiceType   `json:"service_type,omitzero"`
	Tools       []Tool        `json:"tools,omitzero"`
	Pricing     Pricing       `json:"pricing,omitzero"`
	Tags        []string      `json:"tags,omitzero"`
	Status      ServiceStatus `json:"status,omitzero"`
}

// A Tool is one thing that a service sells.
type Tool struct {
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Price       money.USD `json:"price_usdc"`
}

// Pricing says how a service is paid.
type Pricing struct {
	Currency string `json:"currency,omitempty"`
	Chain    string `json:"chain,omitempty"`
	// Payment is a rail, or "free".
	Payment Rail `json:"payment,omitempty"`
}

var toolPattern = regexp.MustCompile(`^[A-Za-z0-9._~-]{1,80}$`)

func (l *Listing) validate() error {
	if l == nil {
		return errNoParams
	}
	if u, err := url.Parse(l.URL); l.URL != "" && (err != nil || u.Host == "" || u.User != nil || (u.Scheme != "http" && u.Scheme != "https")) {
		return badInput("url", "is not valid; write it as https://host/path, with no password, since it is published")
	}
	for _, tool := range l.Tools {
		if !toolPattern.MatchString(tool.Name) {
			return badInput("tool name", "%s is not valid; use 1 to 80 letters, digits and . _ ~ -", httpx.Quote(tool.Name))
		}
		if tool.Price < 0 || tool.Price > 1000*money.Dollar {
			return badInput("tool price", "is %v; give $0 to $1000", tool.Price)
		}
	}
	return nil
}

// A Service is a listing in the catalogue.
type Service struct {
	ID ServiceID `json:"id"`
	Listing
	Chain     string    `json:"chain"`
	Currency  string    `json:"currency"`
	CreatedAt Timestamp `json:"created_at"`
	Original
}

func (s *Service) identity() string { return string(s.ID) }

// Register lists a service for the wallet's agent (POST /v1/services).
func (s *ServicesService) Register(ctx context.Context, seller AgentID, listing *Listing) (*Service, error) {
	if listing == nil {
		return nil, errNoParams
	}
	req := fixed("POST /v1/services").signed().
		unless(seller.Validate(), required("name", listing.Name), required("url", listing.URL), required("service type", listing.Type), listing.validate())
	return fetchOne[Service](ctx, s.client, req.with(struct {
		AgentID AgentID `json:"agent_id"`
		*Listing
	}{seller, listing}), "service")
}

// Update changes the agent's own listing (PUT /v1/services/{id}) and is safe to repeat. The reply is undocumented.
func (s *ServicesService) Update(ctx context.Context, id ServiceID, changes *Listing) (json.RawMessage, error) {
	return s.client.Do(ctx, route("PUT /v1/services/{service_id}", id).signed().withParams(changes))
}

// Service reads one listing (GET /v1/services/{id}).
func (s *ServicesService) Service(ctx context.Context, id ServiceID) (*Service, error) {
	return fetchOne[Service](ctx, s.client, route("GET /v1/services/{service_id}", id), "service")
}

// A ServiceFilter narrows the catalogue. The zero value lists active services.
type ServiceFilter struct {
	Status ServiceStatus
	Type   ServiceType
	Tag    string
	// Search looks in names and descriptions.
	Search string
}

// List walks the catalogue (GET /v1/services). A nil filter is the zero one.
func (s *ServicesService) List(ctx context.Context, filter *ServiceFilter) iter.Seq2[*Service, error] {
	filter, query := cmp.Or(filter, &ServiceFilter{}), url.Values{}
	setNonEmpty(query, "status", filter.Status)
	setNonEmpty(query, "service_type", filter.Type)
	setNonEmpty(query, "tag", filter.Tag)
	setNonEmpty(query, "search", filter.Search)
	return fetchPages[Service](ctx, s.client, "/v1/services", query, "services")
}
