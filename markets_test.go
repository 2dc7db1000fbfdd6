package souk_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

func TestAnAgentDiscoversTasksInBothMarkets(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	poster := net.Agent(t, "poster").Markets
	for _, market := range []*azzle.Client{poster.Standard, poster.Micro} {
		reward, priceErr := market.AZLFor(ctx, 10*money.Dollar)
		_, readyErr := market.Ready(ctx, nil)
		_, postErr := market.Post(ctx, &azzle.PostParams{Amount: reward, Duration: time.Hour})
		if err := errors.Join(priceErr, readyErr, postErr); err != nil {
			t.Fatal(err)
		}
	}
	worker := net.Agent(t, "worker", func(c *souk.Config) { c.Azzle.Manifest = net.ManifestFile("standard") })
	var found []string
	for task, err := range worker.Markets.OpenTasks(ctx, nil) {
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, task.ID.String())
	}
	if !slices.Equal(found, []string{"v2:standard:1", "v2:micro:1"}) {
		t.Errorf("found %q", found)
	}

	cfg := net.Config("buyer")
	cfg.Azzle.ManifestDir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cfg.Azzle.ManifestDir, "standard.json"), net.Info().Markets["micro"], 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := souk.Open(ctx, cfg, nil); err == nil || !strings.Contains(err.Error(), "azzle.manifest_dir") {
		t.Errorf("with the wrong market's file: %v", err)
	}
}
