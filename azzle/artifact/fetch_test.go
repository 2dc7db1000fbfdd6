package artifact_test

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/settlement"
)

// Every URI that is fetched here is inline, or names a loopback server of the test's own.

const work = "the work"

func loopback() *artifact.Policy {
	return &artifact.Policy{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
}

func fetch(t *testing.T, policy *artifact.Policy, uri string) ([]byte, error) {
	return artifact.NewFetcher(policy).Fetch(t.Context(), settlement.Artifact{Hash: sha256.Sum256([]byte(work)), URI: uri})
}

// untouched starts a server on ip, and fails the test if anything connects to it.
func untouched(t *testing.T, ip string) (hostPort string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", ip+":0")
	if err != nil {
		t.Skipf("this system cannot listen on %s: %v", ip, err)
	}
	var connections atomic.Int32
	server := &httptest.Server{Listener: listener, Config: &http.Server{
		Handler: http.NotFoundHandler(), ConnState: func(net.Conn, http.ConnState) { connections.Add(1) },
	}}
	server.Start()
	t.Cleanup(func() {
		if server.Close(); connections.Load() > 0 {
			t.Error("the refused server was connected to")
		}
	})
	return listener.Addr().String()
}

func TestLoopbackIsRefusedByDefault(t *testing.T) {
	_, port, _ := net.SplitHostPort(untouched(t, "127.0.0.1"))
	for _, start := range []string{"http://127.0.0.1", "https://127.0.0.1", "https://localhost", "https://[::ffff:127.0.0.1]"} {
		if _, err := fetch(t, nil, start+":"+port); !errors.Is(err, artifact.ErrRefused) {
			t.Errorf("%s: %v", start, err)
		}
	}
}

func TestARedirectCannotLeaveThePolicy(t *testing.T) {
	url := serve(t, http.RedirectHandler("http://"+untouched(t, "127.0.0.2"), http.StatusFound).ServeHTTP)
	if _, err := fetch(t, loopback(), url); !errors.Is(err, artifact.ErrRefused) {
		t.Error(err)
	}
}

func TestFetch(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/work":
			_, _ = io.WriteString(w, work+r.Referer())
		case "/swapped":
			_, _ = io.WriteString(w, "not work")
		case "/moved":
			http.Redirect(w, r, "/work", http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/ftp":
			http.Redirect(w, r, "ftp://"+r.Host, http.StatusFound)
		case "/announced":
			w.Header().Set("Content-Length", "1000000")
		case "/endless":
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, work)
			}
		default:
			http.NotFound(w, r)
		}
	})
	policy := loopback()
	policy.MaxSize = int64(len(work))
	for want, uris := range map[error][]string{
		nil:                        {url + "/work", url + "/moved", "data:,the%20work"},
		settlement.ErrArtifactHash: {url + "/swapped", "data:,not%20work"},
		artifact.ErrRefused: {
			url + "/loop", url + "/ftp", url + "/announced", url + "/endless", url + "/work?" + strings.Repeat("x", 5000),
			"data:,the%20work!", "data:;base64,!", "", "\x00",
		},
	} {
		for _, uri := range uris {
			if got, err := fetch(t, policy, uri); !errors.Is(err, want) || (string(got) == work) != (want == nil) {
				t.Errorf("%.60q: got %q, %v; want %v", uri, got, err, want)
			}
		}
	}
	if _, err := fetch(t, policy, url+"/gone"); err == nil || errors.Is(err, artifact.ErrRefused) || !strings.Contains(err.Error(), "404") {
		t.Errorf("a missing file may turn up: %v", err)
	}
}

func TestASlowBodyIsGivenUp(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, work[:1])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	policy := loopback()
	policy.Timeout = 100 * time.Millisecond
	if _, err := fetch(t, policy, url); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestReceiptsByURI(t *testing.T) {
	sent := must(settlement.NewReceipt(settlement.Work{
		TaskID: "v2:micro:1", Worker: common.Address{1}, CompletedAt: time.Unix(1e9, 0),
		Artifacts: []settlement.Artifact{{Type: settlement.ArtifactLog}, must(settlement.InlineOutput([]byte(work), ""))},
	}))
	hosted := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(sent.JSON()) })
	fetcher := artifact.NewFetcher(loopback())
	for _, uri := range []string{hosted, "data:application/json;base64," + base64.StdEncoding.EncodeToString(sent.JSON())} {
		if got, err := fetcher.Output(t.Context(), must(fetcher.Receipt(t.Context(), uri, sent.Hash))); string(got) != work {
			t.Errorf("%.30s: got %q, %v", uri, got, err)
		}
		if _, err := fetcher.Receipt(t.Context(), uri, common.Hash{1}); !errors.Is(err, settlement.ErrReceiptHash) {
			t.Errorf("%.30s under another hash: %v", uri, err)
		}
	}
}
