package relayzero_test

import (
	"bytes"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/proof"
)

func TestExportsCheckOut(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	rz := net.Agent("alice")
	must(rz.Agents.Update(ctx, "alice", &relayzero.UpdateParams{DisplayName: new("Alice <é😀\u2028>")}))
	must(rz.Intel.Market(ctx, nil))
	keys := must(rz.Receipts.IssuerKeys(ctx))
	for signed, export := range map[string][]byte{
		"0.003": must(rz.Receipts.ExportRail(ctx, collect(t, rz.Receipts.List(ctx, nil))[0].ID)).Raw,
		"1500":  must(rz.Reputation.Export(ctx, "alice")).Raw,
		"/mcp":  must(rz.Discovery.AgentCard(ctx, "alice")).Raw,
	} {
		if got := must(proof.Check(export, keys...)); got.Verdict != proof.Verified || !bytes.Contains(got.Payload, []byte(signed)) {
			t.Errorf("%s: %+v", export, got)
		}
		altered := bytes.ReplaceAll(export, []byte(signed), []byte(signed+"1"))
		if got := must(proof.Check(altered, keys...)); got.Verdict != proof.Unverifiable {
			t.Errorf("%s: %+v", altered, got)
		}
	}
}
