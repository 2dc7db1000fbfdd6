package proof_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/gagliardetto/solana-go"
	"github.com/gagliardetto/solana-go/base58"

	"github.com/souk/souk/relayzero/proof"
)

var (
	issuer    = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	issuerKey = solana.PublicKeyFromBytes(issuer[ed25519.SeedSize:])
)

const canonical, written = `{"a":{"y":0.5,"z":1},"b":"é"}`, `{"b": "\u00e9", "a": {"z": 1.0, "y": 5e-1}}`

func export(payload string, signed []byte) string {
	return fmt.Sprintf(`{"bundle":%s,"proof":{"signature_b58":%q,"public_key_b58":%q}}`,
		payload, solana.SignatureFromBytes(ed25519.Sign(issuer, signed)), issuerKey)
}

func TestCheck(t *testing.T) {
	hash, good := sha256.Sum256([]byte(canonical)), export(written, []byte(canonical))
	for name, c := range map[string]struct {
		document string
		key      solana.PublicKey
		want     proof.Verdict
	}{
		"signed bytes":              {good, issuerKey, proof.Verified},
		"signed hash":               {export(written, hash[:]), issuerKey, proof.Verified},
		"signed hex of the hash":    {export(written, hex.AppendEncode(nil, hash[:])), issuerKey, proof.Verified},
		"saved by an editor":        {"\ufeff" + good + "\r\n", issuerKey, proof.Verified},
		"its own key":               {good, solana.WrappedSol, proof.Unverifiable},
		"a nested change":           {strings.Replace(good, "1.0", "2", 1), issuerKey, proof.Unverifiable},
		"a repeated field":          {strings.Replace(good, "5e-1}", `5e-1},"b":"x"`, 1), issuerKey, proof.Unverifiable},
		"other canonical rules":     {export(written, []byte(written)), issuerKey, proof.Unverifiable},
		"a card beside it":          {`{"card":{"b":"x"},` + good[1:], issuerKey, proof.Unverifiable},
		"an agent's card around it": {`{"name":"x",` + good[1:], issuerKey, proof.Unverifiable},
		"a twin in another case":    {strings.Replace(good, `"proof"`, `"Bundle":{"b":"x"},"proof"`, 1), issuerKey, proof.Unverifiable},
		"an earlier twin":           {`{"bundle":{"c":"x"},` + good[1:], issuerKey, proof.Unverifiable},
		"a malformed signature":     {`{"card":{},"proof":{"signature_b58":"0"}}`, issuerKey, proof.Unverifiable},
		"only said to be signed":    {`{"card":{},"proof":{"signed":true}}`, issuerKey, proof.Unsigned},
		"no proof":                  {`{"name":"x"}`, issuerKey, proof.Unsigned},
	} {
		got, err := proof.Check([]byte(c.document), c.key)
		if err != nil || got.Verdict != c.want || (string(got.Payload) == canonical) != (c.want == proof.Verified) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for _, document := range []string{"", "null", "[]", "<html>"} {
		if _, err := proof.Check([]byte(document), issuerKey); err == nil {
			t.Errorf("%q was judged", document)
		}
	}
}

func TestKeysOf(t *testing.T) {
	for method, found := range map[string]bool{
		fmt.Sprintf(`{"type":"Ed25519VerificationKey2018","publicKeyBase58":%q}`, issuerKey):                                   true,
		fmt.Sprintf(`{"type":"Multikey","publicKeyMultibase":"z%s"}`, base58.Encode(append([]byte{0xed, 1}, issuerKey[:]...))): true,
		fmt.Sprintf(`{"publicKeyJwk":{"crv":"Ed25519","x":%q}}`, base64.RawURLEncoding.EncodeToString(issuerKey[:])):           true,
		fmt.Sprintf(`{"type":"X25519KeyAgreementKey2019","publicKeyBase58":%q}`, issuerKey):                                    false,
	} {
		keys, err := proof.KeysOf([]byte(`{"verificationMethod":[` + method + `]}`))
		if (err == nil) != found || found && keys[0] != issuerKey {
			t.Errorf("%s: got %v, %v", method, keys, err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(export(written, []byte(canonical)))
	f.Add(`{"verificationMethod":[{"type":"Ed25519","publicKeyMultibase":"z6Mk"}]}`)
	f.Fuzz(func(t *testing.T, document string) {
		_, _ = proof.KeysOf([]byte(document))
		if got, _ := proof.Check([]byte(document), issuerKey); got.Verdict == proof.Verified && string(got.Payload) != canonical {
			t.Errorf("verified %s", got.Payload)
		}
	})
}

func ExampleCheck() {
	result, err := proof.Check([]byte(`{"card":{"agent":{"handle":"my_agent"}},"proof":{"signed":true}}`), issuerKey)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s: %s\n", result.Verdict, result.Reason)
	// Output: unsigned: it has no proof.signature_b58
}
