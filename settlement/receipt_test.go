package settlement_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
)

const receiptVectors = "azzle/receipts.json"

type receiptCase struct {
	Name                     string
	Version                  settlement.Version
	Wire, WireA, WireB       string
	ReceiptHash              common.Hash
	SchemaValid, HashMatches bool
}

func TestReceiptHashVectors(t *testing.T) {
	for _, tc := range section[receiptCase](t, receiptVectors, "hash") {
		t.Run(tc.Name, func(t *testing.T) { assertUnbound(t, tc.Wire, tc) })
	}
}

func TestReceiptCollisionVectors(t *testing.T) {
	for _, tc := range section[receiptCase](t, receiptVectors, "collisions") {
		t.Run(tc.Name, func(t *testing.T) {
			a, b := assertUnbound(t, tc.WireA, tc), assertUnbound(t, tc.WireB, tc)
			if must(settlement.NewReceipt(a.Work)).Hash == must(settlement.NewReceipt(b.Work)).Hash {
				t.Error("the two collide in bound receipts too")
			}
		})
	}
}

func assertUnbound(t *testing.T, wire string, tc receiptCase) *settlement.Receipt {
	t.Helper()
	r, err := settlement.ParseReceipt([]byte(wire))
	if err != nil {
		t.Fatal(err)
	}
	if r.Hash != tc.ReceiptHash || r.Version != tc.Version || r.Bound || string(r.JSON()) != wire {
		t.Errorf("got hash %s, version %d, bound %t; want %s, %d, false", r.Hash, r.Version, r.Bound, tc.ReceiptHash, tc.Version)
	}
	return r
}

func TestReceiptVerifyVectors(t *testing.T) {
	for _, tc := range section[receiptCase](t, receiptVectors, "verify") {
		r, err := settlement.ParseReceipt([]byte(tc.Wire))
		schemaValid := !errors.Is(err, settlement.ErrMalformedReceipt) && (r == nil || r.Version == tc.Version)
		if schemaValid != tc.SchemaValid || errors.Is(err, settlement.ErrReceiptHash) == tc.HashMatches {
			t.Errorf("%s: got %v; want schema valid %t, hash matches %t", tc.Name, err, tc.SchemaValid, tc.HashMatches)
		}
	}
}

func fullWork(version settlement.Version) settlement.Work {
	at := time.Date(2026, 7, 1, 12, 0, 0, 5e6, time.FixedZone("", 7200))
	work := settlement.Work{
		Version: version, TaskID: "v2:standard:42", Worker: common.Address{0xab}, CompletedAt: at,
		Artifacts: []settlement.Artifact{
			{Type: settlement.ArtifactLog, Hash: common.Hash{1}, URI: "ipfs://log"},
			must(settlement.InlineOutput([]byte("42"), "text/plain; charset=utf-8")),
		},
		GitProvenance:       &settlement.GitProvenance{Repository: "repo", Commit: "abc", DiffHash: "0x01"},
		DeterministicOutput: &settlement.DeterministicOutput{InputHash: "0x02", OutputHash: "0x03", VerifierCommand: "a && <b> \u2028"},
		TestResults:         &settlement.TestResults{Passed: 3, Failed: 1, ReportHash: "0x04"},
		PreviousReceiptHash: "0x05",
	}
	if version == settlement.V1 {
		work.TaskID, work.MilestoneIndex = "42", 2
	} else {
		work.Availability = &settlement.Availability{RetrievalURI: "ipfs://all", VerifiedAt: at.Add(time.Hour), ContentAddressed: true}
	}
	return work
}

func TestReceiptSurvivesAMessage(t *testing.T) {
	for _, version := range []settlement.Version{settlement.V1, settlement.V2} {
		type message struct{ Receipt *settlement.Receipt }
		sent := message{must(settlement.NewReceipt(fullWork(version)))}
		var received message
		if err := json.Unmarshal(must(json.MarshalIndent(sent, "", " ")), &received); err != nil {
			t.Fatal(err)
		}
		r := received.Receipt
		if diff := cmp.Diff(fullWork(version), r.Work); diff != "" {
			t.Error(diff)
		}
		if output, err := r.Output(); string(output) != "42" || !r.Bound || r.Hash != sent.Receipt.Hash {
			t.Errorf("output %q, %v; bound %t; hash %s", output, err, r.Bound, r.Hash)
		}
	}
}

func TestReceiptFromAFile(t *testing.T) {
	sent := must(settlement.NewReceipt(fullWork(settlement.V2)))
	for _, saved := range [][]byte{sent.JSON(), append([]byte("\ufeff"), sent.JSON()...)} {
		r := must(settlement.ParseReceipt(saved))
		clear(saved)
		if !bytes.Equal(r.JSON(), sent.JSON()) {
			t.Errorf("got %q", r.JSON())
		}
	}
}

func TestEveryChangeToABoundReceiptIsNoticed(t *testing.T) {
	text := must(settlement.NewReceipt(fullWork(settlement.V2))).JSON()
	for i := range text {
		changed := bytes.Clone(text)
		changed[i] ^= 1
		if _, err := settlement.ParseReceipt(changed); err == nil {
			t.Errorf("unnoticed: %s", changed[:i+1])
		}
	}
	_, err := settlement.ParseReceipt(bytes.Replace(text, []byte(`"failed":1`), []byte(`"failed":0`), 1))
	if !errors.Is(err, settlement.ErrReceiptHash) {
		t.Errorf("changed test results: %v", err)
	}
}

// foreignReceipt returns an unbound receipt with a correct hash and the given members.
func foreignReceipt(members string) []byte {
	o := must(jsjson.Parse(must(settlement.NewReceipt(fullWork(settlement.V2))).JSON()))
	delete(o, "soukContentHash")
	for key, value := range must(jsjson.Parse([]byte("{" + members + "}"))) {
		o[key] = value
	}
	o["receiptHash"] = crypto.Keccak256Hash(jsjson.Canonical(o, "receiptHash")).Hex()
	return jsjson.Sorted(o)
}

func TestUnknownKeysAreNotRead(t *testing.T) {
	r := must(settlement.ParseReceipt(foreignReceipt(`"taskid":"7","wORKER":"x","milestoneIndex":"none"`)))
	if diff := cmp.Diff(fullWork(settlement.V2), r.Work); diff != "" {
		t.Error(diff)
	}
}

func TestMalformedReceiptsAreNamed(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for want, text := range map[string][]byte{
		"not JSON":                  nil,
		"not a JSON object":         []byte("null"),
		"missing properties":        []byte(`{"receiptHash":"` + long + `"}`),
		"over the limit":            bytes.Repeat([]byte(" "), settlement.MaxReceiptSize+1),
		"schemaVersion":             foreignReceipt(`"schemaVersion":"azzle-receipt-v3"`),
		"worker":                    foreignReceipt(`"worker":"0x12"`),
		"completedAt":               foreignReceipt(`"completedAt":"` + long + `"`),
		"artifacts/0":               foreignReceipt(`"artifacts":[{"type":"log"}]`),
		"testResults/passed":        foreignReceipt(`"testResults":{"passed":1e300}`),
		"availability/retrievalUri": foreignReceipt(`"availability":{"retrievalUri":"/out","verifiedAt":"2026-07-01T00:00:00Z"}`),
		"milestoneIndex":            foreignReceipt(`"schemaVersion":"azzle-receipt-v1","milestoneIndex":-1`),
	} {
		_, err := settlement.ParseReceipt(text)
		if assertError(t, err, want); !errors.Is(err, settlement.ErrMalformedReceipt) {
			t.Errorf("%s: not ErrMalformedReceipt", want)
		}
	}
}

func TestBadWorkIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*settlement.Work){
		"version 7":        func(w *settlement.Work) { w.Version = 7 },
		"TaskID":           func(w *settlement.Work) { w.TaskID = "" },
		"CompletedAt":      func(w *settlement.Work) { w.CompletedAt = time.Time{} },
		"MilestoneIndex":   func(w *settlement.Work) { w.MilestoneIndex = 1 },
		"Availability":     func(w *settlement.Work) { w.Version = settlement.V1 },
		"artifacts/1/type": func(w *settlement.Work) { w.Artifacts[1].Type = "video" },
	} {
		work := fullWork(settlement.V2)
		spoil(&work)
		_, err := settlement.NewReceipt(work)
		assertError(t, err, want)
	}
}

func TestInlineOutputLimits(t *testing.T) {
	work := fullWork(settlement.V2)
	for _, content := range [][]byte{{}, bytes.Repeat([]byte{0xff}, settlement.MaxInlineSize)} {
		work.Artifacts = []settlement.Artifact{must(settlement.InlineOutput(content, ""))}
		if got, err := must(settlement.NewReceipt(work)).Output(); err != nil || !bytes.Equal(got, content) {
			t.Errorf("%d bytes came back as %d, %v", len(content), len(got), err)
		}
	}
	_, err := settlement.InlineOutput(make([]byte, settlement.MaxInlineSize+1), "")
	assertError(t, err, "inline limit")
	_, err = settlement.InlineOutput(nil, "json")
	assertError(t, err, "MIME type")

	work.Artifacts = nil
	if _, err := must(settlement.NewReceipt(work)).Output(); !errors.Is(err, settlement.ErrNoOutput) {
		t.Errorf("no artifacts: %v", err)
	}
}

func TestArtifactContent(t *testing.T) {
	content := []byte("a+b, c?")
	for _, hash := range []common.Hash{crypto.Keccak256Hash(content), sha256.Sum256(content)} {
		for _, uri := range []string{
			"data:text/plain;base64,YStiLCBjPw==", "DATA:;BASE64,YStiLCBjPw", "data:;base64,YStiLCBjPw%3D%3D", "data:,a+b,%20c%3F",
		} {
			if got, err := (settlement.Artifact{Hash: hash, URI: uri}).Content(); !bytes.Equal(got, content) {
				t.Errorf("%s: got %q, %v", uri, got, err)
			}
		}
	}
	for uri, want := range map[string]string{
		"":                "not inline",
		"ipfs://out":      "not inline",
		"data:,other":     "does not match",
		"data:text/plain": "malformed",
		"data:,%zz":       "malformed",
		"data:;base64,!":  "malformed",
	} {
		_, err := settlement.Artifact{Hash: crypto.Keccak256Hash(content), URI: uri}.Content()
		assertError(t, err, want)
	}
}

func FuzzParseReceipt(f *testing.F) {
	f.Add(must(settlement.NewReceipt(fullWork(settlement.V2))).JSON())
	for _, tc := range section[receiptCase](f, receiptVectors, "hash") {
		f.Add([]byte(tc.Wire))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		r, err := settlement.ParseReceipt(text)
		if err != nil {
			if !errors.Is(err, settlement.ErrMalformedReceipt) && !errors.Is(err, settlement.ErrReceiptHash) {
				t.Fatalf("an error of no known kind: %v", err)
			}
			return
		}
		for _, artifact := range r.Artifacts {
			if content, err := artifact.Content(); err == nil && artifact.Check(content) != nil {
				t.Fatalf("unchecked content %q", content)
			}
		}
	})
}
