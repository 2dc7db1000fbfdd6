package negotiation_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	n "github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

type wireCase struct {
	Name, Wire, WireA, WireB, Canonical, Want, From string
	Version                                         settlement.Version
	Hash                                            common.Hash
}

type chainCase struct {
	Name, ChainID, PosterKey, WorkerKey, TaskID string
	Version                                     settlement.Version
	Layout                                      settlement.Layout
	Terms                                       struct{ RegistryAddress common.Address }
	SettlementDigest                            common.Hash
	Links                                       map[string]string
	Messages                                    []wireCase
}

func envelopeVectors(t testing.TB) (file struct {
	Hash, Collisions, Validate []wireCase
	Chains                     []chainCase
}) {
	vectors.Load(t, "azzle/envelopes.json", &file)
	return file
}

func (c wireCase) judge(t *testing.T, err error) {
	t.Helper()
	if c.Want == "accept" && err != nil || c.Want == "reject" && err == nil {
		t.Errorf("%s: got %v, want %s", c.Name, err, c.Want)
	}
}

func TestHashVectors(t *testing.T) {
	for _, c := range envelopeVectors(t).Hash {
		t.Run(c.Name, func(t *testing.T) {
			e, err := n.Parse([]byte(c.Wire), c.Version)
			want(t, err, nil)
			equal(t, "canonical text", string(e.Canonical()), c.Canonical)
			equal(t, "hash", e.Hash, c.Hash)

			again, err := n.Compose(e.Header, e.Payload, c.Version)
			want(t, err, nil)
			if !reflect.DeepEqual(again.Payload, e.Payload) || again.Header != e.Header {
				t.Errorf("written again as %s", again.Text)
			}
		})
	}
}

func TestCollisionVectors(t *testing.T) {
	for _, c := range envelopeVectors(t).Collisions {
		a, b := must(n.Parse([]byte(c.WireA), c.Version)), must(n.Parse([]byte(c.WireB), c.Version))
		if a.Hash != c.Hash || b.Hash != c.Hash || a.ID() == b.ID() {
			t.Errorf("%s: hashes %s and %s, ids %s and %s", c.Name, a.Hash, b.Hash, a.ID(), b.ID())
		}
	}
}

func TestValidateVectors(t *testing.T) {
	for _, c := range envelopeVectors(t).Validate {
		_, err := n.Parse([]byte(c.Wire), c.Version)
		c.judge(t, err)
	}
}

// Each chain's poster speaks from the recording, to our worker. Every message of
// both sides is also written again from its Go value, and must hash the same.
func TestChainVectors(t *testing.T) {
	for _, c := range envelopeVectors(t).Chains {
		t.Run(c.Name, func(t *testing.T) {
			market := n.Market{Name: "v1", ChainID: must(strconv.ParseUint(c.ChainID, 10, 64)), Registry: common.Address{1}, Layout: c.Layout}
			for _, m := range c.Messages {
				e := must(n.Parse([]byte(m.Wire), c.Version))
				equal(t, "hash", e.Hash, m.Hash)
				equal(t, "hash when composed", must(n.Compose(e.Header, e.Payload, c.Version)).Hash, m.Hash)
				if p, ok := e.Payload.(*n.TaskProposal); ok {
					if market.Token = p.Task.Compensation.Token; c.Version == settlement.V2 {
						market.Name, market.Registry = e.Market, c.Terms.RegistryAddress
					}
				}
			}
			w := &world{t, market, start, storetest.New(t).Open(), map[common.Address]*party{}}
			poster, worker := w.join(must(wallet.ParseEVMKey([]byte(c.PosterKey)))), w.join(must(wallet.ParseEVMKey([]byte(c.WorkerKey))))
			poster.device = n.Installation(common.HexToHash(must(n.ParseLink([]byte(c.Links["poster"]), c.Version)).Key))
			equal(t, "linked worker", must(n.ParseLink([]byte(c.Links["worker"]), c.Version)).Address, worker.address())

			var deal *n.Deal
			signatures := map[string]bool{}
			for _, m := range c.Messages {
				e := must(n.Parse([]byte(m.Wire), c.Version))
				if a, ok := e.Payload.(*n.TaskAcceptance); ok {
					signatures[a.WorkerSignature] = true
				}
				if w.now = e.Timestamp; m.From != "poster" {
					continue
				}
				got := worker.takes(poster, e.Text)
				equal(t, "order", got.Order, n.InOrder)
				switch e.Payload.(type) {
				case *n.TaskProposal:
					deal = must(worker.Respond(t.Context(), got.Thread, concede(1, 1)))
				case *n.TaskAcceptance:
					deal = must(worker.Sign(t.Context(), got.Thread))
					equal(t, "stage", deal.Stage(w.now), n.Signed)
				}
			}
			equal(t, "digest", deal.Ours.Digest, c.SettlementDigest)
			if deal.OurSignature != "" && !signatures[deal.OurSignature] {
				t.Errorf("our signature %s is not the recorded one", deal.OurSignature)
			}
		})
	}
}

func TestUpstreamVectors(t *testing.T) {
	for _, version := range []settlement.Version{settlement.V1, settlement.V2} {
		for _, name := range []string{"task-proposal", "delivery-notice"} {
			var text json.RawMessage
			vectors.LoadShared(t, fmt.Sprintf("azzle/upstream/v%d-%s-envelope.json", version, name), &text)
			e, err := n.Parse(text, version)
			want(t, err, nil)
			equal(t, "type", strings.ToLower(reflect.TypeOf(e.Payload).Elem().Name()), strings.ReplaceAll(name, "-", ""))
		}
	}
}

func TestLinkVectors(t *testing.T) {
	var file struct {
		Sign []struct {
			wireCase
			PrivateKey, XMTPPublicKey, IssuedAt, Signature string
			Digest                                         common.Hash
		}
		Verify []wireCase
	}
	vectors.Load(t, "azzle/identity.json", &file)
	for _, c := range file.Sign {
		link := n.IdentityLink{Key: c.XMTPPublicKey, IssuedAt: c.IssuedAt}
		text := must(link.Sign(t.Context(), must(wallet.ParseEVMKey([]byte(c.PrivateKey))), c.Version))
		equal(t, c.Name+": digest", link.Digest(), c.Digest)
		equal(t, c.Name+": signature", link.Signature, c.Signature)
		equal(t, c.Name+": ours", *must(n.ParseLink(text, c.Version)), link)
		equal(t, c.Name+": theirs", *must(n.ParseLink([]byte(c.Wire), c.Version)), link)
	}
	for _, c := range file.Verify {
		_, err := n.ParseLink([]byte(c.Wire), c.Version)
		c.judge(t, err)
	}
}

func FuzzParse(f *testing.F) {
	file := envelopeVectors(f)
	for _, c := range append(file.Hash, file.Validate...) {
		f.Add([]byte(c.Wire), c.Version == settlement.V1)
	}
	for _, c := range file.Chains {
		f.Add([]byte(c.Links["poster"]), c.Version == settlement.V1)
	}
	f.Fuzz(func(t *testing.T, text []byte, v1 bool) {
		market := map[bool]n.Market{true: marketV1, false: micro}[v1]
		_, _ = n.ParseLink(text, market.Version())
		e, err := n.Parse(text, market.Version())
		if err != nil {
			if len(err.Error()) > 1000 {
				t.Fatalf("the reason is %d bytes long", len(err.Error()))
			}
			return
		}
		if _, err := json.Marshal(e); err != nil {
			t.Fatalf("what was read cannot be stored: %v", err)
		}
		switch p := e.Payload.(type) {
		case *n.TaskProposal:
			market.Token = p.Task.Compensation.Token
			_, _ = market.Digest(&p.Task, e.Sender.Address, e.Sender.Address)
		case *n.DeliveryNotice:
			_, _ = p.Receipt(e.Sender.Address)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := must(n.Compose(n.Header{NegotiationID: negotiationID, Market: "micro", Sequence: 1, Timestamp: start},
		&n.TaskProposal{Task: job(100), Digest: common.Hash{1}.Hex(), ExpiresAt: start}, settlement.V2)).Text
	b.ReportAllocs()
	for b.Loop() {
		must(n.Parse(text, settlement.V2))
	}
}
