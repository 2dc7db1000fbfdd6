package identity

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"encoding/asn1"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/big"
	"slices"

	"github.com/souk/souk/xmtp/internal/pb"
)

func verifyPasskey(text string, s *pb.PasskeySignature) (signer, error) {
	if challenge, ok := challengeOf(s.GetClientDataJson()); !ok || challenge != base64.RawURLEncoding.EncodeToString([]byte(text)) {
		return signer{}, errors.New("a passkey's client data is not for this update")
	}
	key, err := parseP256(s.GetPublicKey())
	if err != nil {
		return signer{}, errors.New("a passkey is not a P-256 point")
	}
	clientHash := sha256.Sum256(s.GetClientDataJson())
	hash := sha256.Sum256(slices.Concat(s.GetAuthenticatorData(), clientHash[:]))
	var parts struct{ R, S *big.Int }
	if _, err := asn1.Unmarshal(s.GetSignature(), &parts); err != nil || !ecdsa.VerifyASN1(key, hash[:], s.GetSignature()) {
		return signer{}, errors.New("a passkey's signature is wrong")
	}
	return signer{Member: passkey(s.GetPublicKey()), mark: string(slices.Concat(scalar(parts.R), scalar(parts.S)))}, nil
}

func scalar(n *big.Int) []byte { return n.FillBytes(make([]byte, 32)) }

// parseP256 reads a SEC 1 point in any of its forms.
func parseP256(point []byte) (*ecdsa.PublicKey, error) {
	curve := elliptic.P256()
	compact := len(point) > 0 && point[0] == compactPoint
	if compact {
		point = slices.Concat([]byte{evenPoint}, point[1:])
	}
	if x, y := elliptic.UnmarshalCompressed(curve, point); x != nil {
		if other := new(big.Int).Sub(curve.Params().P, y); compact && other.Cmp(y) < 0 {
			y = other
		}
		point = slices.Concat([]byte{4}, scalar(x), scalar(y))
	}
	return ecdsa.ParseUncompressedPublicKey(curve, point)
}

// challengeOf reads WebAuthn client data as libxmtp does: origin and challenge are
// strings, each named once and in that very case, or given alone as an array.
func challengeOf(data []byte) (string, bool) {
	var pair []*string
	if json.Unmarshal(data, &pair) == nil && len(pair) == 2 && pair[0] != nil && pair[1] != nil {
		return *pair[1], true
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') || !json.Valid(data) {
		return "", false
	}
	fields := map[json.Token]*string{}
	for decoder.More() {
		var value json.RawMessage
		name, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return "", false
		}
		if name == "origin" || name == "challenge" {
			var text *string
			if fields[name] != nil || json.Unmarshal(value, &text) != nil || text == nil {
				return "", false
			}
			fields[name] = text
		}
	}
	if len(fields) != 2 {
		return "", false
	}
	return *fields["challenge"], true
}
