package httpx

import (
	"net/url"
	"slices"
	"strings"
)

// Redactor removes the secrets in u from a server's words, which may echo them.
func Redactor(u *url.URL) *strings.Replacer {
	password, _ := u.User.Password()
	secrets := slices.Concat([]string{u.User.Username(), password}, strings.Split(u.Path, "/"),
		strings.FieldsFunc(u.EscapedPath()+"/"+u.RawQuery, func(r rune) bool { return strings.ContainsRune("/&=", r) }))
	for _, values := range u.Query() {
		secrets = append(secrets, values...)
	}
	var pairs []string
	for _, secret := range secrets {
		// Shorter parts of a path are words such as "v2" and "base".
		if len(secret) >= 8 || (secret != "" && secret == password) {
			pairs = append(pairs, secret, "[redacted]")
		}
	}
	return strings.NewReplacer(pairs...)
}
