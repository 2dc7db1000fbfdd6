package relayzero

import (
	"net/http"
	"time"
)

const (
	// noticedSkew is well inside the five minutes that the server allows.
	noticedSkew = time.Minute
	// largestSkew bounds how far ahead a server can have credentials dated.
	largestSkew = time.Hour
	// maxSignings allows for replicas whose clocks differ.
	maxSignings = 3
)

// learnClock reports whether resp refused credentials dated signedAt for their time,
// in which case later ones are dated by the server's clock.
func (t *signingTransport) learnClock(resp *http.Response, signedAt time.Time) bool {
	server, err := http.ParseTime(resp.Header.Get("Date"))
	offset := server.Sub(t.now())
	if err != nil || resp.StatusCode != http.StatusUnauthorized || server.Sub(signedAt).Abs() <= noticedSkew || offset.Abs() > largestSkew {
		return false
	}
	t.offset.Store(int64(offset))
	return true
}

// rewound returns req with a fresh body, if it can have one.
func rewound(req *http.Request) (again *http.Request, ok bool) {
	if req.Body == nil || req.Body == http.NoBody {
		return req, true
	}
	if req.GetBody == nil {
		return nil, false
	}
	body, err := req.GetBody()
	again = req.Clone(req.Context())
	again.Body = body
	return again, err == nil
}
