package artifact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement"
)

const (
	maxRedirects = 5
	maxURLLength = 4096
)

// Fetcher reads what strangers' URIs name. It is safe for concurrent use, and keeps no connection open.
type Fetcher struct {
	policy Policy
	http   *http.Client
}

// NewFetcher returns a fetcher that follows policy. Nil means the defaults.
func NewFetcher(policy *Policy) *Fetcher {
	p := *cmp.Or(policy, &Policy{})
	p.Allow, p.MaxSize, p.Timeout = slices.Clone(p.Allow), cmp.Or(p.MaxSize, MaxSize), cmp.Or(p.Timeout, defaultTimeout)
	// Control sees each address just before it is dialled, so a name cannot resolve differently after the check.
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return p.CheckAddress(to.Addr())
	}}
	return &Fetcher{policy: p, http: &http.Client{
		Transport: &http.Transport{
			Proxy:                  nil, // a proxy would dial addresses that the policy never sees
			DialContext:            dialer.DialContext,
			TLSHandshakeTimeout:    p.Timeout,
			DisableKeepAlives:      true,
			DisableCompression:     true,
			MaxResponseHeaderBytes: 64 << 10,
		},
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			if len(earlier) > maxRedirects {
				return fmt.Errorf("%w: more than %d redirects", ErrRefused, maxRedirects)
			}
			next.Header.Del("Referer") // a signed URL is for its own host alone
			return p.CheckURL(next.URL)
		},
	}}
}

// Fetch returns an artifact's content, inline or hosted, once it matches the artifact's hash.
// If not, the error is [settlement.ErrArtifactHash]. Any error but that and [ErrRefused] may pass.
func (f *Fetcher) Fetch(ctx context.Context, a settlement.Artifact) ([]byte, error) {
	content, err := f.read(ctx, a.URI, f.policy.MaxSize)
	if err == nil {
		err = a.Check(content)
	}
	if err != nil {
		return nil, fmt.Errorf("artifact: fetch %s: %w", a.Hash, err)
	}
	return content, nil
}

// Output fetches the artifact that [settlement.Receipt.Output] means, wherever it is.
func (f *Fetcher) Output(ctx context.Context, receipt *settlement.Receipt) ([]byte, error) {
	for _, a := range receipt.Artifacts {
		if a.Type == settlement.ArtifactOutput {
			return f.Fetch(ctx, a)
		}
	}
	return nil, settlement.ErrNoOutput
}

// Receipt fetches the receipt that a delivery notice names by URI and hash.
// Its errors include those of [settlement.ParseReceipt].
func (f *Fetcher) Receipt(ctx context.Context, uri string, hash common.Hash) (*settlement.Receipt, error) {
	text, err := f.read(ctx, uri, min(f.policy.MaxSize, settlement.MaxReceiptSize))
	if err != nil {
		return nil, fmt.Errorf("artifact: fetch receipt %s: %w", hash, err)
	}
	receipt, err := settlement.ParseReceipt(text)
	if err != nil {
		return nil, err
	}
	if receipt.Hash != hash {
		return nil, fmt.Errorf("%w: it hashes to %s, not to the %s announced", settlement.ErrReceiptHash, receipt.Hash, hash)
	}
	return receipt, nil
}

func (f *Fetcher) read(ctx context.Context, uri string, limit int64) ([]byte, error) {
	content, err := settlement.DecodeDataURI(uri)
	switch {
	case errors.Is(err, settlement.ErrNotInline):
		return f.download(ctx, uri, limit)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	case int64(len(content)) > limit:
		return nil, tooLarge(limit)
	}
	return content, nil
}

func (f *Fetcher) download(ctx context.Context, uri string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, f.policy.Timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, uri, nil)
	if err != nil || len(uri) > maxURLLength {
		return nil, fmt.Errorf("%w: not a URL of at most %d bytes", ErrRefused, maxURLLength)
	}
	if err := f.policy.CheckURL(req.URL); err != nil {
		return nil, err
	}
	resp, err := f.http.Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the URL, which may be signed
	}
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%s answered %s", httpx.Quote(resp.Request.URL.Host), status(resp))
	case resp.ContentLength > limit:
		return nil, tooLarge(limit)
	}
	content, err := httpx.ReadAll(resp.Body, limit)
	if errors.Is(err, httpx.ErrTooLarge) {
		return nil, tooLarge(limit)
	}
	return content, err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("%w: it is over the limit of %d bytes", ErrRefused, limit)
}
