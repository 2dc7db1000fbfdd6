package souk_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/devnet/devnettest"
)

func TestArtifactsTravelThroughTheDevnet(t *testing.T) {
	t.Parallel()
	net, content := devnettest.Start(t), bytes.Repeat([]byte{0xff}, 1<<20)
	output, err := artifact.Output(t.Context(), net.Agent(t, "worker").Artifacts, content, "")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := net.Agent(t, "poster").Fetcher.Fetch(t.Context(), output); !bytes.Equal(got, content) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	plain := net.Agent(t, "buyer", func(c *souk.Config) { c.Artifacts = souk.ArtifactsConfig{} })
	if _, err := plain.Fetcher.Fetch(t.Context(), output); !errors.Is(err, artifact.ErrRefused) || plain.Artifacts != nil {
		t.Errorf("without [artifacts]: %v, store %v", err, plain.Artifacts)
	}

	good := net.Config("broker").Artifacts
	for field, bad := range map[string]souk.ArtifactsConfig{
		"artifacts.url":        {TokenFile: good.TokenFile},
		"artifacts.token_file": {URL: good.URL},
		"artifacts.allow":      {Allow: []string{"localhost"}},
	} {
		cfg := net.Config("broker")
		cfg.Artifacts = bad
		_, err := souk.Open(t.Context(), cfg, nil)
		if mistake, ok := errors.AsType[*souk.ConfigError](err); !ok || mistake.Field != field {
			t.Errorf("%s: %v", field, err)
		}
	}
}
