package settlement_test

import (
	"encoding/json"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// section returns the cases under one key of a vector file.
func section[Case any](t testing.TB, file, key string) (cases []Case) {
	t.Helper()
	var sections map[string]json.RawMessage
	vectors.Load(t, file, &sections)
	if err := json.Unmarshal(sections[key], &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%s has no cases under %q: %v", file, key, err)
	}
	return cases
}

func assertError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 500 {
		t.Errorf("got %.600v, want a short error with %q", err, want)
	}
}

const digestVectors = "azzle/digests.json"

type digestCase struct {
	Name    string
	Layout  settlement.Layout
	Terms   json.RawMessage
	Encoded string
	Digest  common.Hash
}

func TestDigestVectors(t *testing.T) {
	for _, tc := range section[digestCase](t, digestVectors, "settlement") {
		t.Run(tc.Name, func(t *testing.T) {
			terms, err := settlement.ParseTerms(tc.Terms, tc.Layout)
			if err != nil {
				t.Fatal(err)
			}
			if got := hexutil.Encode(must(terms.Encode(tc.Layout))); got != tc.Encoded {
				t.Errorf("encoded:\n got %s\nwant %s", got, tc.Encoded)
			}
			if got := must(terms.Digest(tc.Layout)); got != tc.Digest {
				t.Errorf("digest = %s, want %s", got, tc.Digest)
			}
		})
	}
}

func TestDigestErrorVectors(t *testing.T) {
	for _, tc := range section[digestCase](t, digestVectors, "settlementErrors") {
		if _, err := settlement.ParseTerms(tc.Terms, tc.Layout); err == nil {
			t.Errorf("%s: no error", tc.Name)
		}
	}
}

func TestTagVectors(t *testing.T) {
	var file struct{ Constants map[string]common.Hash }
	vectors.Load(t, digestVectors, &file)
	for text, want := range file.Constants {
		if got := crypto.Keccak256Hash([]byte(text)); got != want {
			t.Errorf("keccak256(%q) = %s, want %s", text, got, want)
		}
	}
	for layout, tag := range map[settlement.Layout]string{
		"":                          "azzle-task-settlement-v3-azl",
		settlement.LayoutV1:         "azzle-task-v1",
		settlement.LayoutV2:         "azzle-task-settlement-v3-azl",
		settlement.LayoutV2Deadline: "azzle-task-settlement-v3-azl",
		settlement.LayoutBridge13:   "azzle-task-settlement-v2",
	} {
		if got := common.Hash(must(validTerms().Encode(layout))); got != file.Constants[tag] {
			t.Errorf("layout %q starts with %s, want the hash of %s", layout, got, tag)
		}
	}
}

func validTerms() *settlement.Terms {
	return &settlement.Terms{ChainID: big.NewInt(8453), TotalAmount: big.NewInt(1), EscrowMode: settlement.EscrowUpfront}
}

func TestBadTermsAreNamed(t *testing.T) {
	tooLarge := new(big.Int).Lsh(common.Big1, 256)
	for _, tc := range []struct {
		layout settlement.Layout
		spoil  func(*settlement.Terms)
		want   string
	}{
		{"v3", func(*settlement.Terms) {}, `layout "v3"`},
		{settlement.LayoutV2, func(t *settlement.Terms) { t.ChainID = nil }, "chainId"},
		{settlement.LayoutV2, func(t *settlement.Terms) { t.TotalAmount = tooLarge }, "totalAmount"},
		{settlement.LayoutV1, func(t *settlement.Terms) { t.TotalAmount = big.NewInt(-1) }, "totalAmount"},
		{settlement.LayoutV1, func(t *settlement.Terms) { t.EscrowMode = "weekly" }, `escrowMode "weekly"`},
		{settlement.LayoutBridge13, func(t *settlement.Terms) { t.MilestoneAmounts = []*big.Int{nil} }, "milestoneAmounts"},
		{settlement.LayoutBridge13, func(t *settlement.Terms) { t.StreamRate = tooLarge }, "streamRate"},
	} {
		terms := validTerms()
		tc.spoil(terms)
		_, err := terms.Digest(tc.layout)
		assertError(t, err, tc.want)
	}
}

func TestParseTermsNamesTheBadTerm(t *testing.T) {
	address := common.Address{1}
	valid := map[string]any{
		"poster": address, "worker": address, "token": address, "totalAmount": 5, "escrowMode": "upfront",
		"deadline": "1", "acceptanceCriteriaHash": common.Hash{},
	}
	if terms := must(settlement.ParseTerms(must(json.Marshal(valid)), settlement.LayoutV1)); terms.TotalAmount.Int64() != 5 {
		t.Fatalf("total = %v", terms.TotalAmount)
	}
	for key, values := range map[string][]any{
		"poster":                 {nil, 7, "0x12"},
		"token":                  {nil},
		"totalAmount":            {nil, "", "1.5", 1.5, "-1", "0x10", "1e3", 1 << 53, true},
		"deadline":               {nil, "18446744073709551616"},
		"feeBps":                 {65536, -1},
		"escrowMode":             {1, "Upfront"},
		"milestoneAmounts":       {"1", []any{nil}},
		"replacementAllowed":     {"true"},
		"acceptanceCriteriaHash": {"", "0x00"},
	} {
		for _, value := range values {
			terms := maps.Clone(valid)
			terms[key] = value
			_, err := settlement.ParseTerms(must(json.Marshal(terms)), settlement.LayoutV1)
			assertError(t, err, key)
		}
	}
}

func FuzzParseTerms(f *testing.F) {
	for _, tc := range section[digestCase](f, digestVectors, "settlement") {
		f.Add([]byte(tc.Terms), string(tc.Layout))
	}
	f.Fuzz(func(t *testing.T, text []byte, layout string) {
		if terms, err := settlement.ParseTerms(text, settlement.Layout(layout)); err == nil {
			if _, err := terms.Digest(settlement.Layout(layout)); err != nil {
				t.Fatalf("accepted terms have no digest: %v", err)
			}
		}
	})
}
