package pay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/souk/souk/settlement/money"
)

// State is how far an operation has come.
type State string

// The states of an operation. One that was never reserved has none.
const (
	// Reserved holds budget; nothing signed has left the process.
	Reserved State = "reserved"
	// Unknown has a signed attempt that may have taken effect, or still may.
	Unknown State = "unknown"
	// Paid took effect.
	Paid State = "paid"
	// Unpaid did not, and none of its attempts ever can. It may be tried again.
	Unpaid State = "unpaid"
)

// Intent is what a rail asks the gate to allow.
type Intent struct {
	// Rail is the name under which the operation's check is registered.
	Rail    string        `json:"rail"`
	Network money.Network `json:"network"`
	Payee   string        `json:"payee"`
	// Purpose is one line for the owner. It must hold no secret. The gate cuts it
	// short, and turns control characters into spaces.
	Purpose string `json:"purpose,omitempty"`
	// Details is JSON that says exactly what is asked, where a line cannot. It is kept only
	// in an [Approval], for as long as that lasts, and reaches no log or error.
	Details json.RawMessage `json:"-"`
	// Charges is the most that this step can cost.
	Charges []Charge `json:"charges,omitempty"`
	// Later is the most that the steps which this one commits to can cost. It is
	// reserved and approved along with Charges; see [Outcome.Commitment].
	Later []Charge `json:"later,omitempty"`
	// Under names the [Commitment] that this step draws on. Only what exceeds it
	// is put to the policy, and gas never is. If none is open, Under has no effect.
	Under string `json:"under,omitempty"`
	// Essential marks a step that defends or collects money. No cap or pause
	// holds back its gas, provided that the policy allows gas at all.
	Essential bool `json:"essential,omitempty"`
	// AskOwner makes the step wait for [Gate.Approve] whatever it is worth, and ties the answer to Purpose too.
	AskOwner bool `json:"askOwner,omitempty"`
}

func (in *Intent) validate() error {
	if in.Rail == "" || in.Network == "" || in.Payee == "" {
		return errors.New("an intent must name its rail, network and payee")
	}
	if !isName(in.Rail) || !isName(string(in.Network)) || !isName(in.Payee) || !isName(in.Under) {
		return fmt.Errorf("an intent's rail, network, payee and commitment must be plain text of at most %d bytes", MaxKeyLength)
	}
	if in.AskOwner && (in.Essential || in.Under != "") {
		return errors.New("an intent that is essential or under a commitment never waits, so it cannot ask the owner")
	}
	return validateCharges(slices.Concat(in.Charges, in.Later), true)
}

func validateCharges(cs []Charge, mustBePriced bool) error {
	for _, c := range cs {
		switch asset := c.Amount.Asset(); {
		case c.Class != Spend && c.Class != Deposit && c.Class != Gas:
			return fmt.Errorf("unknown class of charge %q", c.Class)
		case c.Amount.Sign() < 0 || c.Value < 0:
			return fmt.Errorf("a charge of %s is negative", c.Amount)
		case c.Class == Gas && !c.Amount.IsZero() && (asset.Address != "" || asset.Decimals != money.Ether("").Decimals):
			return fmt.Errorf("gas is counted in ether, so a fee of %s must be a charge of class %q", c.Amount, Spend)
		case mustBePriced && c.Amount.IsZero() && c.Value != 0:
			return fmt.Errorf("a charge worth %s has no amount; give it one, in the asset that is paid", c.Value)
		case mustBePriced && c.Class != Gas && !c.Amount.IsZero() && c.Value == 0:
			return fmt.Errorf("a charge of %s has no value in dollars, so no cap could count it", c.Amount)
		}
	}
	return nil
}

// Attempt is one signed message that can make an operation take effect.
type Attempt struct {
	// Payload is whatever the rail needs to resend the message and to check on it.
	Payload []byte
	// Reference identifies the attempt on its rail, such as a transaction hash.
	Reference string
	// Lane, if set, names an order in which only one operation may have each
	// Sequence, such as an account's nonces.
	Lane     string
	Sequence uint64
	// SignedAt is set by the gate, from its own clock.
	SignedAt time.Time
}

// Outcome is how an operation ended.
type Outcome struct {
	// State is Paid or Unpaid. Unpaid needs proof that no attempt can still land.
	State State
	// Spent is what really left, the gas of a reverted transaction included. It
	// is valued at the intent's prices. If it is nil, a paid operation spent all
	// of its Charges and an unpaid one nothing.
	Spent []Charge
	// Reference identifies the payment on its rail.
	Reference string
	// Detail says in a line why the operation ended so.
	Detail string
	// Result is kept for a caller who uses the operation's key again.
	Result []byte
	// Commitment names the commitment that a paid operation opens, which keeps
	// the intent's Later charges reserved. Without a name they are released.
	Commitment string
}

// Operation is the journal's record of one payment or transaction.
type Operation struct {
	Key   string `json:"-"`
	State State  `json:"-"`
	// Intent is the latest one that was reserved.
	Intent
	// Budgets names the sub-budgets that the operation counts against.
	Budgets []string `json:"budgets,omitempty"`
	// Spent adds up what all its tries have cost.
	Spent     []Charge  `json:"spent,omitempty"`
	Reference string    `json:"reference,omitempty"`
	Detail    string    `json:"detail,omitempty"`
	Result    []byte    `json:"-"`
	CreatedAt time.Time `json:"-"`
	UpdatedAt time.Time `json:"updatedAt"`
}
