package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
)

// registration opens no agent, since the key file that the config names does not exist yet.
type registration struct {
	agoragentic.RegisterParams
	keyFile string
	yes     bool
}

func newRegisterCommand() *cobra.Command {
	var r registration
	cmd := newCommand("register NAME", "Create an agent, and keep its API key in a new file", &r.Name)
	cmd.Long = "The platform gives the key once. It goes to the file and is never shown, and no file is overwritten."
	cmd.Flags().StringVar(&r.keyFile, "key-file", "", "write the key to this `FILE`, in place of the config's agoragentic.key_file")
	cmd.Flags().StringVar(&r.Description, "description", "", "the agent's public description, as `TEXT`")
	addChoiceFlag(cmd, &r.Intent, "intent", "the agent's `ROLE`, by default the first of", "buyer", "seller", "both")
	cmd.Flags().BoolVarP(&r.yes, "yes", "y", false, "do not ask first")
	return withConfig(cmd, r.run)
}

func (r *registration) run(ctx context.Context, c *call) error {
	url, path := c.config.Agoragentic.URL, cmp.Or(r.keyFile, c.config.Agoragentic.KeyFile)
	if strings.EqualFold(c.config.Network, souk.Mainnet) {
		url = cmp.Or(url, agoragentic.LiveURL)
	}
	switch {
	case url == "":
		return c.usageError("the config has no agoragentic.url")
	case path == "":
		return c.usageError("give --key-file, or set agoragentic.key_file")
	}
	client, err := agoragentic.New(agoragentic.APIKey{}, &agoragentic.Options{BaseURL: url, Approve: func(ctx context.Context, p agoragentic.Proposal) error {
		if r.yes {
			return nil
		}
		return c.ask(ctx, p.Summary)
	}})
	if err != nil {
		return err
	}
	sink, err := agoragentic.CreateFileSink(path)
	if err != nil {
		return c.usageError(err.Error())
	}
	r.Intent = strings.ToLower(r.Intent)
	agent, err := client.Agents.Register(ctx, &r.RegisterParams, sink)
	if unstored, ok := errors.AsType[*agoragentic.SinkError](err); ok {
		err = rescueKey(context.WithoutCancel(ctx), unstored)
	}
	if err := errors.Join(err, sink.Close()); err != nil {
		return err
	}
	return c.Result(struct {
		*agoragentic.Registration
		KeyFile string `json:"keyFile"`
	}{agent, path}, "Registered %s as %s. Its key is in %s, which agoragentic.key_file must name.", agent.Name, agent.ID, path)
}

// rescueKey tries another place for a key that the platform will not give again.
func rescueKey(ctx context.Context, unstored *agoragentic.SinkError) error {
	path := filepath.Join(os.TempDir(), "agoragentic-"+rand.Text()+".key")
	spare, err := agoragentic.CreateFileSink(path)
	if err == nil {
		err = errors.Join(unstored.Retry(ctx, spare), spare.Close())
	}
	if err != nil {
		return errors.Join(unstored, err)
	}
	return fmt.Errorf("the agent is registered, but its key file could not be written; the key is in %s, so move that file", path)
}
