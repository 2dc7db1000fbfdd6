package federation

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/souk/souk/internal/jsjson"
)

const algorithm = "ed25519"

func digest(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

// hash is the digest of canonical JSON: keys sorted at every depth, and values as JavaScript writes them.
func hash(o jsjson.Object) string { return digest(jsjson.Sorted(o)) }

// signingMessage is the six lines that authenticate params, which do not yet hold "auth".
func signingMessage(method Method, params jsjson.Object, nonce, timestamp string) string {
	return strings.Join([]string{
		string(method), text(params, "relationship_id"), text(params, "remote_origin"), nonce, timestamp, hash(params),
	}, "\n")
}

// challengeMessage is what proves control of the key. Being one line, it cannot pass for a signingMessage.
func challengeMessage(challenge string, body jsjson.Object) string {
	return hash(jsjson.Object{"challenge": challenge, "body": body})
}

// text returns the string under key, or "".
func text(o jsjson.Object, key string) string {
	value, _ := o[key].(string)
	return value
}

// object returns the object under key, or nil.
func object(o jsjson.Object, key string) jsjson.Object {
	value, _ := o[key].(jsjson.Object)
	return value
}
