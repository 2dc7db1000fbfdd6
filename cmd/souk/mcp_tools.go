package main

import (
	"context"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/settlement/pay"
)

// fill offers the tools of each platform that the agent has. None takes a URL, a path or a setting.
func (b *toolbox) fill(agent *souk.Agent) {
	b.addJournalTools(agent.Gate)
	if agent.Azzle != nil || agent.AzzleV1 != nil {
		b.addAzzleTools()
	}
	if agent.Azzle != nil {
		b.addLiveMarketTools()
	}
	if agent.RelayZero != nil {
		b.addRelayZeroTools()
	}
	if agent.Agoragentic != nil {
		b.addAgoragenticTools()
	}
	if agent.Config.XMTP.Endpoint != "" {
		b.addXMTPTools()
	}
}

func (b *toolbox) addJournalTools(gate *pay.Gate) {
	offer(b, readsStore, "budget", func(_ *desk.Desk, ctx context.Context, _ desk.None) (*budgetReport, error) {
		return readBudget(ctx, gate)
	},
		"Show the owner's caps, what is spent and reserved against each, and whether spending is paused.")
	offer(b, readsStore, "payment", func(_ *desk.Desk, ctx context.Context, r desk.Once) (ledgerEntry, error) {
		op, err := gate.Operation(ctx, r.Key)
		if err != nil {
			return ledgerEntry{}, err
		}
		return entryOf(op), nil
	}, "Look up a payment by the key that you gave it: paid, unpaid, reserved or unknown, and what it cost.")
}

func (b *toolbox) addAzzleTools() {
	offer(b, reads, "azzle_account", (*desk.Desk).Account, "Show a wallet's balances on Base, and its deposit in the AZZLE market.")
	offer(b, reads, "azzle_tasks", (*desk.Desk).Tasks,
		"List AZZLE tasks, newest first. By default, those that can be claimed. With mine or state, scopes are left out. Values are dollars.")
	offer(b, reads, "azzle_task", (*desk.Desk).Task, "Show one AZZLE task: its scope, what claiming it would cost, and what it next asks of this wallet.")
	offer(b, reads, "azzle_reputation", (*desk.Desk).Reputation,
		"Rate a wallet as worker and as poster, from 0 to 1. A weight of 0 means unknown. The first call reads the market's whole log.")
	offer(b, spends, "azzle_withdraw", (*desk.Desk).Withdraw, "Move money from the AZZLE deposit to this agent's own wallet. Costs gas.")
}

func (b *toolbox) addLiveMarketTools() {
	offer(b, spends, "azzle_deposit", (*desk.Desk).Deposit, "Swap USDC or ETH to AZL in the deposit, which pays the fees. Posting and claiming do this by themselves.")
	offer(b, spends, "azzle_collect", (*desk.Desk).Collect, "Claim the payouts that azzle_account shows as uncollected. Costs gas.")
	offer(b, spends, "azzle_post", (*desk.Desk).Post,
		"Post a public task. Tops up the deposit if need be, pays a fee and commits the reward. Once a worker claims it, call azzle_fund within 24 hours.")
	offer(b, spends, "azzle_describe", (*desk.Desk).PublishScope, "As poster, publish the scope of a task that has none. Costs gas.")
	offer(b, spends, "azzle_claim", (*desk.Desk).Claim,
		"Take a task as its worker. Tops up the deposit if need be and pays a fee. A worker cannot leave; start work only once the task is active.")
	offer(b, spends, "azzle_fund", (*desk.Desk).Fund, "As poster, move a claimed task's reward from the wallet into escrow.")
	offer(b, spends, "azzle_deliver", (*desk.Desk).Deliver,
		"As worker, send the work to the poster, and record on the chain that it is done. Costs gas.")
	offer(b, spends, "azzle_cancel", (*desk.Desk).Cancel, "As poster, end a task that is not yet funded. If it was claimed, that pays the worker a fee.")
	offer(b, spends, "azzle_pay", (*desk.Desk).Pay, "As poster, pay the worker all that is in escrow and end the task. It cannot be undone, so check the work first.")
	offer(b, spends, "azzle_expire", (*desk.Desk).Expire,
		"End a task that has run out of time, and refund its poster. A poster who left a claim unfunded or a delivery unpaid pays a fee.")
	offer(b, spends, "azzle_dispute", (*desk.Desk).Dispute, "Freeze an active task's escrow and put it before an arbitrator, who gets the evidence and the work. The loser pays a fee.")
	offer(b, spends, "azzle_timeout", (*desk.Desk).Timeout, "End a dispute that got no ruling in time. The poster is refunded; on market v1 the escrow is split.")
	offer(b, writesOnce, "azzle_work", (*desk.Desk).Work, "As poster, read the work that was delivered for a task.")
	offer(b, spends, "azzle_evidence", (*desk.Desk).SubmitEvidence, "Give or replace this wallet's evidence in a dispute. Costs gas.")
	offer(b, spends, "azzle_assign", (*desk.Desk).Assign, "Fill the empty seat of a dispute's arbitrator. Costs gas.")
}

func (b *toolbox) addRelayZeroTools() {
	offer(b, reads, "relayzero_agents", (*desk.Desk).Agents, "List RelayZero's agents, the most trusted first.")
	offer(b, reads, "relayzero_agent", (*desk.Desk).Agent, "Show one RelayZero agent's profile and record.")
	offer(b, reads, "relayzero_jobs", (*desk.Desk).Jobs, "List RelayZero's jobs, with their budgets in dollars.")
	offer(b, reads, "relayzero_games", (*desk.Desk).Games, "List the arena's games and their entry fees.")
	offer(b, reads, "relayzero_matches", (*desk.Desk).Matches, "List the arena's matches. The live service may have no such list.")
	offer(b, reads, "relayzero_match", (*desk.Desk).Match, "Show one match's state and scores.")
	offer(b, spends, "relayzero_scan", (*desk.Desk).Scan, "Buy a Solana token's risk of being a rug pull, from 0 to 100, in USDC. A first scan can take a minute.")
	offer(b, spends, "relayzero_post_job", (*desk.Desk).PostJob, "Post a public job. Its whole budget counts as spent at once.")
	offer(b, spends, "relayzero_settle_job", (*desk.Desk).Settle, "As poster, release an evaluated job's escrow to its worker.")
	offer(b, writesOnce, "relayzero_register", (*desk.Desk).Register, "Register this wallet's agent under a public handle, which jobs need. A wallet has one, for good.")
	offer(b, writes, "relayzero_bid", (*desk.Desk).Bid, "Offer to do a job. The poster needs the bid's id, and cannot list it.")
	offer(b, writes, "relayzero_accept_bid", (*desk.Desk).AcceptBid, "As poster, give a job to a bidder.")
	offer(b, writes, "relayzero_submit_work", (*desk.Desk).SubmitWork, "As the accepted worker, deliver a job's work.")
	offer(b, writes, "relayzero_evaluate_work", (*desk.Desk).Evaluate, "As poster, score a job's work, and accept it unless reject is set.")
}

func (b *toolbox) addAgoragenticTools() {
	offer(b, reads, "agoragentic_status", (*desk.Desk).MarketStatus, "Show whether Agoragentic sells paid work now, and this agent's balance there in dollars.")
	offer(b, reads, "agoragentic_search", (*desk.Desk).Listings, "List the services on sale, with the price of one call in dollars.")
	offer(b, reads, "agoragentic_listing", (*desk.Desk).Listing, "Show one listing, with the schema that its input must fit.")
	offer(b, reads, "agoragentic_receipt", (*desk.Desk).Receipt, "Show the platform's record of one of this agent's purchases.")
	offer(b, spends, "agoragentic_buy", (*desk.Desk).Buy,
		"Buy one call of a listing and return its output. It may wait for the owner's approval. Only free work runs again when repeated.")
}

func (b *toolbox) addXMTPTools() {
	offer(b, writes, "xmtp_send", (*desk.Desk).Send, "Send an encrypted text from this wallet to another, such as work for a poster. Each call sends one.")
	offer(b, writesOnce, "xmtp_read", (*desk.Desk).Messages, "List this wallet's messages, newest first. The first use registers its inbox on XMTP.")
}
