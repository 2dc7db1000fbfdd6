package devnettest

import (
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

// Impersonate sends a message twice: in victim's name, and then in the actor's own.
func (a *Actor) Impersonate(victim, to common.Address, payload negotiation.Payload) {
	a.t.Helper()
	for _, author := range []common.Address{victim, a.Address()} {
		a.forge(author, negotiation.NewThread(to, "impersonation"), payload)
	}
}

// Flood sends so many rounds of three messages: a line of text, broken JSON, and a sound request
// that a task be paid, in a negotiation of its own.
func (a *Actor) Flood(to common.Address, about azzle.TaskID, rounds int) {
	a.t.Helper()
	for i := range rounds {
		for _, text := range []string{fmt.Sprint("ping ", i), fmt.Sprintf(`{"sequence":%d,`, i)} {
			a.check(a.Messages.Send(a.t.Context(), to, []byte(text)))
		}
		request := &negotiation.PaymentRequest{TaskID: about.String(), Release: negotiation.ReleaseFull}
		a.forge(a.Address(), negotiation.NewThread(to, fmt.Sprint("flood ", i)), request)
	}
}

// forge sends a thread's first envelope, past the checks of the actor's own endpoint.
func (a *Actor) forge(author common.Address, thread negotiation.Thread, payload negotiation.Payload) {
	a.t.Helper()
	self, err := a.Messages.Installation(a.t.Context())
	a.check(err)
	envelope, err := negotiation.Compose(negotiation.Header{
		NegotiationID: thread.ID, Market: a.market.Name, Sequence: 1, Timestamp: time.Now(),
		Sender: negotiation.Author{Address: author, Key: self.String()},
	}, payload, settlement.V2)
	a.check(err)
	a.check(a.Messages.Send(a.t.Context(), thread.Peer, envelope.Text))
}
