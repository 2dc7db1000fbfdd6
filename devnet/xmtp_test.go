package devnet_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/devnet"
)

func TestSettleLeavesNoXMTPMessageInFlight(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	poster, worker := open(t, network.Config("poster")), open(t, network.Config("worker"))
	// The worker has no inbox yet.
	check(t, poster.Messages.Send(t.Context(), worker.Azzle.Address(), []byte("123456789")))
	heard := 0
	for _, pair := range [][2]string{{"poster", "worker"}, {"worker", "poster"}} {
		messages, peer := poster.Messages, network.Info().Agents[pair[1]].EVM
		if pair[0] == "worker" {
			messages = worker.Messages
		}
		network.Attach(idleFunc(func(ctx context.Context) (time.Time, error) {
			return time.Time{}, messages.Receive(ctx, func(_ negotiation.Sender, text []byte) error {
				if heard++; len(text) == 0 {
					return nil
				}
				network.SilenceStreams()
				return messages.Send(ctx, peer, text[1:])
			})
		}))
	}
	check(t, network.Settle(t.Context()))
	if heard != 10 {
		t.Errorf("%d of 10 messages were heard", heard)
	}
}

func TestXMTPMeetsTheNetworksFaults(t *testing.T) {
	t.Parallel()
	ctx, network := t.Context(), start(t, nil)
	poster, worker := open(t, network.Config("poster")), open(t, network.Config("worker"))
	must(worker.XMTP(ctx))
	send := func() error { return poster.Messages.Send(ctx, worker.Azzle.Address(), []byte("hello")) }
	check(t, network.DropNextRequest("xmtp"))
	check(t, network.DropNextResponse("xmtp SendGroupMessages"))
	check(t, network.RefuseNext("SendWelcomeMessages", http.StatusTooManyRequests))
	check(t, send())
	check(t, network.RefuseNext("SendGroupMessages", http.StatusForbidden))
	if send() == nil {
		t.Error("a refused message was sent")
	}
	wantFired(t, network, map[string]int{devnet.LostRequest: 1, devnet.LostResponse: 1, devnet.RateLimit: 1, devnet.Refusal: 1})

	network.CutOver()
	if _, err := open(t, network.Config("buyer")).XMTP(ctx); err == nil {
		t.Error("an inbox was made after the cutover")
	}
	network.Heal()
	check(t, send())
}
