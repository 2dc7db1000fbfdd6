package artifact

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement"
)

const (
	// MaxSize is the most bytes that [Output] hosts and a [Server] takes,
	// and the most that a [Fetcher] reads by default.
	MaxSize = 16 << 20
	// preferInline is the most that AZZLE's own SDK puts into a receipt.
	preferInline = 12_000
)

// Store hosts content for others to fetch.
type Store interface {
	// Put returns a URI that serves content from now until any dispute is over.
	// It may be called again with the same content.
	Put(ctx context.Context, content []byte) (uri string, err error)
}

// Output returns the artifact that delivers content. Up to 12,000 bytes go inline, and
// more go to store. With a nil store all goes inline, up to [settlement.MaxInlineSize].
// An empty mimeType means application/octet-stream.
func Output(ctx context.Context, store Store, content []byte, mimeType string) (settlement.Artifact, error) {
	if store == nil || len(content) <= preferInline {
		return settlement.InlineOutput(content, mimeType)
	}
	if len(content) > MaxSize {
		return settlement.Artifact{}, fmt.Errorf("artifact: output of %d bytes is over the %d that others fetch; make it smaller", len(content), MaxSize)
	}
	output, err := settlement.InlineOutput(nil, mimeType)
	if err != nil {
		return settlement.Artifact{}, err
	}
	output.Hash = crypto.Keccak256Hash(content)
	if output.URI, err = store.Put(ctx, content); err != nil {
		return settlement.Artifact{}, err
	}
	return output, nil
}
