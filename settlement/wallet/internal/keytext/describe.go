package keytext

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/gagliardetto/solana-go/base58"
)

// EVMKeySize is the length of a secp256k1 key.
const EVMKeySize = 32

var (
	hexText    = regexp.MustCompile(`^(?:0[xX])?([[:xdigit:]]*)$`)
	assignment = regexp.MustCompile(`^(export )?\w+\s*[=:]\s*[^=\s]`)
	filePath   = regexp.MustCompile(`^(~|\.{0,2}|[[:alpha:]]:)[/\\]|\.(json|key|txt)$`)
)

// seedPhrase is too costly to compile when every program starts.
var seedPhrase = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((\d+[.)]?\s*)?[\pL\pM]+([\s\p{Z},]+|$)){12,}$`)
})

// HexDigits returns text without its 0x, if hex digits are all that it holds.
func HexDigits(text string) (digits string, ok bool) {
	match := hexText.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// SolanaBytes decodes either of the ways in which Solana's tools write bytes.
// The decoders' errors are dropped because they quote their input.
func SolanaBytes(text string) (b []byte, ok bool) {
	if strings.HasPrefix(text, "[") {
		return b, json.Unmarshal([]byte(text), &b) == nil
	}
	const maxBase58 = 128 // Decoding takes quadratic time.
	if len(text) > maxBase58 {
		return nil, false
	}
	b, err := base58.Decode(text)
	return b, err == nil
}

// Describe says what text seems to be, for an error about text that is not
// what was asked for. It may be a secret, so none of it is repeated.
func Describe(text string) string {
	if text == "" {
		return "nothing"
	}
	if digits, ok := HexDigits(text); ok {
		return describeHex(len(digits))
	}
	b, decoded := SolanaBytes(text)
	isArray := text[0] == '['
	switch {
	case decoded && len(b) == ed25519.PrivateKeySize:
		return "what looks like a Solana key"
	case decoded && len(b) == ed25519.PublicKeySize && !isArray:
		return "32 bytes of base58, which may be a Solana address or a bare seed"
	case decoded && isArray:
		return fmt.Sprintf("an array of %d numbers", len(b))
	case decoded:
		return fmt.Sprintf("%d bytes of base58", len(b))
	case isArray:
		return "an array that is cut short, has a stray comma, or holds something other than whole numbers from 0 to 255"
	case seedPhrase().MatchString(text):
		return "what looks like a seed phrase (export the one account's private key from your wallet instead)"
	case text[0] == '{':
		return "a JSON object, such as an encrypted keystore (which needs its password: set evm.password_file, or call keystore.Load)"
	case strings.Contains(text, "\n"):
		return "several lines (keep only the key)"
	case assignment.MatchString(text):
		return "a NAME=value line (keep only the value)"
	case filePath.MatchString(text):
		return "what looks like the path of a file, rather than its content"
	case len(strings.Fields(text)) > 1:
		return "several words"
	default:
		return "text with characters that do not belong"
	}
}

func describeHex(digits int) string {
	switch digits {
	case 2 * common.AddressLength:
		return "what looks like an EVM address"
	case 2 * EVMKeySize:
		return "what looks like an EVM key"
	default:
		return fmt.Sprintf("%d hex digits", digits)
	}
}
