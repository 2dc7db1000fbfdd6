package scaffold

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/souk/souk/agoragentic"
)

// RegisterOnDevnet makes the agent on a devnet's Agoragentic, and saves its key under dir.
// On the live platform that is the owner's step.
func (c *Config) RegisterOnDevnet(ctx context.Context, dir string) (_ agoragentic.AgentID, err error) {
	client, err := agoragentic.New(agoragentic.APIKey{}, &agoragentic.Options{
		BaseURL: c.Agoragentic, Approve: func(context.Context, agoragentic.Proposal) error { return nil },
	})
	if err != nil {
		return "", err
	}
	sink, err := agoragentic.CreateFileSink(filepath.Join(dir, c.AgoragenticKeyFile))
	if err != nil {
		return "", err
	}
	agent, err := client.Agents.Register(ctx, &agoragentic.RegisterParams{Name: c.Handle}, sink)
	if err = errors.Join(err, sink.Close()); err != nil {
		return "", err
	}
	return agent.ID, nil
}
