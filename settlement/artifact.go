package settlement

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"net/url"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// MaxInlineSize is the most content that [InlineOutput] puts into a receipt.
// AZZLE's SDK itself sends at most 12,000 bytes that way.
const MaxInlineSize = 512 << 10

var (
	// ErrNoOutput reports a receipt without an [ArtifactOutput].
	ErrNoOutput = errors.New("settlement: the receipt has no deterministic_output artifact")
	// ErrNotInline reports an artifact whose content is not in the receipt.
	ErrNotInline = errors.New("settlement: the artifact's content is not inline")
	// ErrArtifactHash reports content other than what an artifact's hash names.
	ErrArtifactHash = errors.New("settlement: the content does not match the artifact's hash")
)

// An ArtifactType says what an artifact is.
type ArtifactType string

// The artifact types.
const (
	ArtifactOutput     ArtifactType = "deterministic_output"
	ArtifactFile       ArtifactType = "file"
	ArtifactGitCommit  ArtifactType = "git_commit"
	ArtifactTestResult ArtifactType = "test_result"
	ArtifactLog        ArtifactType = "log"
)

// An Artifact is one piece of delivered work.
type Artifact struct {
	Type ArtifactType `json:"type"`
	// Hash is keccak256 or SHA-256 of the content. Nothing says which.
	Hash common.Hash `json:"hash"`
	// URI holds or locates the content. This package never fetches it.
	URI      string `json:"uri,omitempty"`
	MIMEType string `json:"mimeType,omitempty"`
}

// InlineOutput returns an [ArtifactOutput] that carries content, of at most
// [MaxInlineSize] bytes, as a data: URI. An empty mimeType means
// application/octet-stream.
func InlineOutput(content []byte, mimeType string) (Artifact, error) {
	if len(content) > MaxInlineSize {
		return Artifact{}, fmt.Errorf("settlement: output of %d bytes is over the inline limit of %d; host it and give its URI and hash",
			len(content), MaxInlineSize)
	}
	mimeType = cmp.Or(mimeType, "application/octet-stream")
	mediaType, _, err := mime.ParseMediaType(mimeType)
	if err != nil || !strings.Contains(mediaType, "/") {
		return Artifact{}, fmt.Errorf("settlement: output's MIME type %.80q is not like application/json", mimeType)
	}
	return Artifact{
		Type:     ArtifactOutput,
		Hash:     crypto.Keccak256Hash(content),
		URI:      "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content),
		MIMEType: mimeType,
	}, nil
}

// Content returns the bytes in the artifact's data: URI, checked against its
// hash. For any other URI it returns [ErrNotInline]: fetch the content, if you
// trust the address, and pass it to [Artifact.Check].
func (a Artifact) Content() ([]byte, error) {
	content, err := DecodeDataURI(a.URI)
	if err != nil {
		return nil, err
	}
	if err := a.Check(content); err != nil {
		return nil, err
	}
	return content, nil
}

// Check returns [ErrArtifactHash] unless the artifact's hash is that of content.
func (a Artifact) Check(content []byte) error {
	if a.Hash != crypto.Keccak256Hash(content) && a.Hash != sha256.Sum256(content) {
		return ErrArtifactHash
	}
	return nil
}

// DecodeDataURI returns the bytes in a data: URI, unchecked, or [ErrNotInline] for any other URI.
func DecodeDataURI(uri string) ([]byte, error) {
	scheme, rest, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "data") {
		return nil, ErrNotInline
	}
	content, err := decodeData(rest)
	if err != nil {
		return nil, fmt.Errorf("settlement: the data: URI is malformed: %w", err)
	}
	return content, nil
}

// decodeData reads what follows "data:" (RFC 2397).
func decodeData(s string) ([]byte, error) {
	header, data, ok := strings.Cut(s, ",")
	if !ok {
		return nil, errors.New("it has no comma")
	}
	data, err := url.PathUnescape(data)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(data), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "="))
}
