package demo_test

import (
	"strings"
	"testing"

	"github.com/souk/souk/cmd/souk/internal/demo"
)

func TestAFailedCheckFailsTheDemo(t *testing.T) {
	report := &demo.Report{
		Scenes: []demo.Scene{{Checks: []demo.Check{{Claim: "the task is completed"}, {Claim: "it is paid", OK: true}}}},
		Checks: []demo.Check{{Claim: "AZL is conserved"}},
	}
	const want = "it is not true that the task is completed\nit is not true that AZL is conserved"
	if err := report.Err(); err == nil || err.Error() != want {
		t.Errorf("Err = %v", err)
	}
	var out strings.Builder
	if report.PrintBalances(&out); !strings.Contains(out.String(), "FAILED: AZL is conserved") {
		t.Errorf("printed %q", out.String())
	}
}
