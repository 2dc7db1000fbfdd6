package httpx

import (
	"encoding/base64"
	"strings"
)

// DecodeBase64 reads a header's value in either base64 alphabet, padded or not.
func DecodeBase64(value string) ([]byte, error) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(value, "-_") {
		encoding = base64.RawURLEncoding
	}
	return encoding.DecodeString(strings.TrimRight(value, "="))
}
