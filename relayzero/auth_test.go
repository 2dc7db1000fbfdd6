package relayzero_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

var check = rztest.Check

func TestAuthVectors(t *testing.T) {
	var file struct {
		Sign []struct {
			Name, Nonce string
			Seed        string `json:"seed_hex"`
			Secret      string `json:"secret_key_base58"`
			Timestamp   int64  `json:"timestamp_ms"`
			Headers     map[string]string
		}
		Verify []struct {
			Name, Expect string
			ServerTime   int64    `json:"server_time_ms"`
			Used         []string `json:"nonces_already_used"`
			Headers      map[string]string
		}
	}
	vectors.Load(t, "relayzero/auth.json", &file)
	if len(file.Sign) == 0 || len(file.Verify) == 0 {
		t.Fatal("the file lacks sign or verify cases")
	}
	for _, c := range file.Sign {
		t.Run("sign/"+c.Name, func(t *testing.T) {
			seed, err := hex.DecodeString(c.Seed)
			check(t, err)
			fromSeed, err := solanakey.New(ed25519.NewKeyFromSeed(seed))
			check(t, err)
			fromText, err := solanakey.Parse([]byte(c.Secret))
			check(t, err)
			for _, key := range []*solanakey.Key{fromSeed, fromText} {
				header := signedAt(t, key, time.UnixMilli(c.Timestamp), c.Nonce)
				if len(header) != len(c.Headers) {
					t.Errorf("got %d headers, want %d", len(header), len(c.Headers))
				}
				for name, want := range c.Headers {
					if got := header.Get(name); got != want {
						t.Errorf("%s = %q, want %q", name, got, want)
					}
				}
			}
		})
	}
	for _, c := range file.Verify {
		t.Run("verify/"+c.Name, func(t *testing.T) {
			now := time.UnixMilli(c.ServerTime)
			net := rztest.Start(t, rzserver.Options{WallClock: func() time.Time { return now }})
			register := func(handle string, header http.Header) string {
				body := fmt.Sprintf(`{"handle":%q,"display_name":"A"}`, handle)
				req, reply := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/agents", strings.NewReader(body)), httptest.NewRecorder()
				req.Header = header
				net.Server.ServeHTTP(reply, req)
				return strings.Replace(fmt.Sprint(reply.Code), "201", "accept", 1)
			}
			for i, nonce := range c.Used {
				if got := register(fmt.Sprint("earlier", i), signedAt(t, solanakey.Generate(), now, nonce)); got != "accept" {
					t.Fatalf("using up a nonce: got %s", got)
				}
			}
			header := http.Header{}
			for name, value := range c.Headers {
				header.Set(name, value)
			}
			if got := register("alice", header); got != c.Expect {
				t.Errorf("got %s, want %s", got, c.Expect)
			}
		})
	}
}

func signedAt(t *testing.T, key *solanakey.Key, at time.Time, nonce string) http.Header {
	credentials, err := relayzero.NewAuthenticator(key).SignAt(t.Context(), at, nonce)
	check(t, err)
	header := http.Header{}
	credentials.Apply(header)
	return header
}

func TestCredentialsPrintRedacted(t *testing.T) {
	credentials, err := relayzero.NewAuthenticator(solanakey.Generate()).Sign(t.Context())
	check(t, err)
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v %s %v", credentials, credentials, credentials, credentials, &credentials)
	check(t, json.NewEncoder(&out).Encode(credentials))
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "credentials", credentials)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "credentials", credentials)
	if strings.Contains(out.String(), credentials.Signature) || !strings.Contains(out.String(), credentials.Wallet) {
		t.Errorf("printed %s", &out)
	}
}

func TestPaidRetryIsSignedAfresh(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	var nonces sync.Map
	var posts atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if _, seen := nonces.LoadOrStore(r.Header.Get("X-RZ-Nonce"), true); seen {
			t.Errorf("%s %s repeats a nonce", r.Method, r.URL)
		}
		if r.Method == http.MethodPost {
			posts.Add(1)
		}
		server.ServeHTTP(w, r)
	})
	alice.Create()
	if posts.Load() != 2 {
		t.Errorf("%d posts, want an unpaid and a paid one", posts.Load())
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	elsewhere := rztest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	client := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
	})
	_, err := rowsOf(client.Arena.Games(t.Context()))
	if refused, ok := errors.AsType[*relayzero.APIError](err); !ok || refused.Status != http.StatusTemporaryRedirect {
		t.Errorf("got %v", err)
	}
}

func TestSkewIsCorrected(t *testing.T) {
	var skew atomic.Int64
	net := rztest.Start(t, rzserver.Options{WallClock: func() time.Time { return time.Now().Add(time.Duration(skew.Load())) }})
	skew.Store(int64(7 * time.Minute))
	alice := net.Agent("alice")
	skew.Store(int64(-50 * time.Minute))
	alice.Create()
	alice.WantBalance("0.95")
}

func TestSkewIsNamed(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	net := rztest.Start(t, rzserver.Options{WallClock: func() time.Time { return now }})
	for skew, want := range map[time.Duration]string{61 * time.Minute: "1h1m0s ahead of", -2 * time.Hour: "2h0m0s behind"} {
		client, err := relayzero.New(net.Wallet(), &relayzero.Options{BaseURL: net.URL, Now: func() time.Time { return now.Add(skew) }})
		check(t, err)
		_, err = client.Agents.Register(t.Context(), &relayzero.RegisterParams{Handle: "alice", DisplayName: "Alice"})
		if !errors.Is(err, relayzero.ErrUnauthorized) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}

func BenchmarkAuthHeaders(b *testing.B) {
	auth, header := relayzero.NewAuthenticator(solanakey.Generate()), http.Header{}
	b.ReportAllocs()
	for b.Loop() {
		credentials, err := auth.Sign(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		credentials.Apply(header)
	}
}

// BenchmarkBareEd25519 is the floor under BenchmarkAuthHeaders.
func BenchmarkBareEd25519(b *testing.B) {
	key, message := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), make([]byte, 60)
	for b.Loop() {
		ed25519.Sign(key, message)
	}
}
