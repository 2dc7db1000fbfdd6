package main

import (
	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
)

func newXMTPCommand() *cobra.Command {
	cmd := newGroup("xmtp", "Send and read encrypted messages", newSendCommand(), newReadCommand())
	cmd.Long = "The first use registers the wallet's inbox, so that others can write to it.\nOne process at a time can use the inbox: stop the agent's bot first."
	return cmd
}

func newSendCommand() *cobra.Command {
	var letter desk.Letter
	cmd := newCommand("send ADDRESS TEXT", "Send a text, or @FILE, to a wallet", &letter.To, &letter.Text)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if letter.Text, err = readText(letter.Text); err != nil {
			return usageError(cmd, "TEXT: "+err.Error())
		}
		return nil
	}
	return free(cmd, &letter, (*desk.Desk).Send, func(c *call, sent *desk.Sent) error {
		if sent.Queued {
			return c.Result(sent, "Message %s is saved, and goes out when the agent next reaches XMTP. Do not send it again.", sent.ID)
		}
		return c.Result(sent, "Sent message %s.", sent.ID)
	})
}

func newReadCommand() *cobra.Command {
	var q desk.MessageQuery
	cmd := newCommand("read [ADDRESS]", "Show messages, newest first, with one wallet or with all", &q.With)
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Messages, func(c *call, page desk.Page[*desk.Message]) error {
		if wantsJSON(c.cmd) || len(page.Items) == 0 {
			return rows(console.Table[*desk.Message]{Empty: "There are no messages."})(c, page)
		}
		var lines []console.Field // a table would cut the texts short
		for _, m := range page.Items {
			if m.Mine {
				m.From = "this wallet"
			}
			lines = append(lines, console.Field{Name: "from", Value: m.From + " at " + m.Sent.Format(console.TimeLayout)})
			lines = append(lines, paragraphs("text", m.Text)...)
		}
		defer noteMore(c, page)
		return c.Show(nil, lines)
	})
}
