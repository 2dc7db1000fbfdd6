package contracts_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/vectors"
)

// TestScenarioVectors replays, call by call, what AZZLE's own contracts did.
func TestScenarioVectors(t *testing.T) {
	t.Parallel()
	var recorded struct {
		Scenarios []struct {
			Name, Market string
			Steps        []struct {
				action
				outcome
			}
		}
	}
	vectors.Load(t, "azzle/scenarios-v2.json", &recorded)
	if len(recorded.Scenarios) == 0 {
		t.Fatal("the file has no scenarios")
	}
	net := start(t, &contracts.Options{Bare: true})
	for _, scenario := range recorded.Scenarios {
		t.Run(scenario.Name, func(t *testing.T) {
			p := net.play(t, scenario.Market)
			for i, step := range scenario.Steps {
				got := p.do(step.action)
				if step.Revert == "*" && got.Revert != "" {
					continue
				}
				if diff := cmp.Diff(step.outcome, got); diff != "" {
					t.Fatalf("step %d, %s (-recorded +got):\n%s", i, step.Call, diff)
				}
			}
		})
	}
}
