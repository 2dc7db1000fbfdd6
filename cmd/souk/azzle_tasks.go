package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
)

func newTaskCommands() []*cobra.Command {
	var ref desk.TaskRef
	step := func(name, short string, do operation[desk.TaskRef, *desk.Task]) *cobra.Command {
		return paid(newCommand(name+" TASK", short, &ref.Task), &ref, do, printTask)
	}
	return []*cobra.Command{
		newTasksCommand(),
		free(newCommand("show TASK", "Show a task, and what it next asks of you", &ref.Task), &ref, (*desk.Desk).Task, printTask),
		newPostCommand(),
		newScopeCommand(),
		step("claim", "Take a task, and top up the deposit if need be", (*desk.Desk).Claim),
		step("fund", "Move a claimed task's reward into escrow", (*desk.Desk).Fund),
		newDeliverCommand(),
		free(newCommand("work TASK", "Print the work that was delivered", &ref.Task), &ref, (*desk.Desk).Work, printWork),
		step("pay", "Pay the worker all that is in escrow", (*desk.Desk).Pay),
		step("cancel", "End a task that is not yet funded", (*desk.Desk).Cancel),
		step("expire", "End a task that has run out of time", (*desk.Desk).Expire),
		newEvidenceCommand("dispute", "Freeze a task's escrow, and put it before an arbitrator", (*desk.Desk).Dispute),
		newEvidenceCommand("evidence", "Give or replace your evidence in a dispute", (*desk.Desk).SubmitEvidence),
		step("assign", "Fill the empty seat of a dispute's arbitrator", (*desk.Desk).Assign),
		step("timeout", "End a dispute that got no ruling", (*desk.Desk).Timeout),
	}
}

func newTasksCommand() *cobra.Command {
	var q desk.TaskQuery
	cmd := newCommand("tasks", "List the tasks that can be claimed, or your own")
	cmd.Flags().BoolVar(&q.Mine, "mine", false, "list this wallet's tasks, and when each is due")
	addChoiceFlag(cmd, &q.State, "state", "only this `STATE`", "posted", "claimed", "active", "disputed", "completed", "cancelled", "resolved")
	cmd.Flags().StringVar(&q.Text, "text", "", "only tasks whose scope has this `TEXT`")
	cmd.Flags().StringVar(&q.MinValue, "min-value", "", "only rewards of at least these `DOLLARS`")
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Tasks, func(c *call, page desk.Page[*desk.Task]) error {
		if q.Mine {
			return rows(ownTaskTable)(c, page)
		}
		return rows(taskTable)(c, page)
	})
}

var (
	taskTable = console.Table[*desk.Task]{
		Headers: []string{"TASK", "STATE", "VALUE", "DEADLINE", "SCOPE"},
		Row:     func(t *desk.Task) []any { return []any{t.ID, t.State, t.Value, t.Deadline, brief(t.Scope)} },
		Empty:   "The market has no such task.",
	}
	ownTaskTable = console.Table[*desk.Task]{
		Headers: []string{"TASK", "STATE", "VALUE", "DUE", "NEXT"},
		Row:     func(t *desk.Task) []any { return []any{t.ID, t.State, t.Value, t.Due, t.Next} },
		Empty:   "This wallet has no such task.",
	}
)

func newPostCommand() *cobra.Command {
	var r desk.PostRequest
	cmd := newCommand("post", "Post a task, and top up the deposit if need be")
	cmd.Long = "Buys the AZL that the fee and the reward need, posts the task and publishes its scope, after one question."
	cmd.Example = `  souk azzle post --reward 5 --scope "Translate the README to French" --duration 3d`
	addTextFlag(cmd, &r.Scope, "scope", "what is to be done, as public `TEXT`")
	cmd.Flags().StringVar(&r.Reward, "reward", "", "the reward, as an `AMOUNT` of dollars or such as \"120 AZL\"")
	cmd.Flags().StringVar(&r.Duration, "duration", desk.DefaultDuration, "the `TIME` to claim, fund and deliver it; at most 30d")
	addKeyFlag(cmd, &r.Key)
	return paid(cmd, &r, (*desk.Desk).Post, printTask)
}

func newScopeCommand() *cobra.Command {
	var r desk.ScopeRequest
	cmd := newCommand("describe TASK", "Publish the scope of a task that has none", &r.Task)
	addTextFlag(cmd, &r.Scope, "scope", "what is to be done, as public `TEXT`")
	return paid(cmd, &r, (*desk.Desk).PublishScope, printTask)
}

func newDeliverCommand() *cobra.Command {
	var r desk.DeliveryRequest
	cmd := newCommand("deliver TASK", "Send the work to the poster, and record that on the chain", &r.Task)
	cmd.Example = "  souk azzle deliver v2:micro:1 --work @README.fr.md"
	cmd.Flags().Func("work", "the result, as `TEXT`, or @FILE, which is sent byte for byte", func(value string) error {
		work, err := textOrFile(value)
		r.Work = string(work)
		return err
	})
	return paid(cmd, &r, (*desk.Desk).Deliver, printTask)
}

func printWork(c *call, work *desk.Work) error {
	if wantsJSON(c.cmd) {
		return c.Show(work, nil)
	}
	return c.Copy(io.MultiReader(strings.NewReader(work.Text), bytes.NewReader(work.Binary)))
}

func newEvidenceCommand(name, short string, do operation[desk.EvidenceRequest, *desk.Task]) *cobra.Command {
	var r desk.EvidenceRequest
	cmd := newCommand(name+" TASK", short, &r.Task)
	cmd.Long = "The arbitrator gets the evidence and the delivered work over XMTP, and the chain their hash."
	addTextFlag(cmd, &r.Evidence, "evidence", "what went wrong, as `TEXT`")
	return paid(cmd, &r, do, printTask)
}

func printTask(c *call, t *desk.Task) error {
	lines := []console.Field{
		{Name: "task", Value: t.ID},
		{Name: "state", Value: t.State},
		{Name: "outcome", Value: t.Outcome},
		{Name: "reward", Value: fmt.Sprintf("%s (%v)", t.Reward, t.Value)},
		{Name: "in escrow", Value: t.InEscrow},
		{Name: "poster", Value: t.Poster},
		{Name: "worker", Value: t.Worker},
		{Name: "arbitrator", Value: t.Arbitrator},
		{Name: "deadline", Value: t.Deadline},
		{Name: "delivered", Value: t.DeliveredAt},
	}
	if o := t.Offer; o != nil {
		lines = append(lines,
			console.Field{Name: "to claim", Value: fmt.Sprintf("%v, which leaves %v after gas; a lost dispute costs %v more", o.Fee, o.Margin, o.ExitFee)},
			console.Field{Name: "unfundable", Value: o.Unfundable},
		)
	}
	return c.Show(t, append(append(lines, paragraphs("scope", t.Scope)...),
		console.Field{Name: "transaction", Value: t.Transaction},
		console.Field{Name: "next", Value: t.Next},
	))
}
