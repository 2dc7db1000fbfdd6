package negotiation

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement"
)

// A Market is where the tasks of a negotiation live. It supplies the terms that a [Task] leaves out.
type Market struct {
	// Name is "standard" or "micro" for V2, and "v1" for V1.
	Name     string
	ChainID  uint64
	Registry common.Address
	// Token is what tasks pay in. An offer in any other is refused.
	Token common.Address
	// Layout must be the peer's. Empty means that of AZZLE's SDK for the version.
	Layout settlement.Layout
}

// Version returns the generation of the protocol that the market speaks.
func (m Market) Version() settlement.Version {
	if m.Name == "v1" {
		return settlement.V1
	}
	return settlement.V2
}

func (m Market) layout() settlement.Layout {
	if m.Version() == settlement.V1 {
		return cmp.Or(m.Layout, settlement.LayoutV1)
	}
	return cmp.Or(m.Layout, settlement.LayoutV2)
}

func (m Market) validate() error {
	layout := m.layout()
	fits := layout == settlement.LayoutV2 || layout == settlement.LayoutV2Deadline
	if m.Version() == settlement.V1 {
		fits = layout == settlement.LayoutV1 || layout == settlement.LayoutBridge13
	}
	switch none := (common.Address{}); {
	case m.Name != "standard" && m.Name != "micro" && m.Name != "v1":
		return fmt.Errorf("negotiation: market %.40q is unknown; use standard, micro or v1", m.Name)
	case m.ChainID == 0 || m.Registry == none || m.Token == none:
		return fmt.Errorf("negotiation: market %s: set ChainID, Registry and Token from its manifest", m.Name)
	case !fits:
		return fmt.Errorf("negotiation: layout %.40q is not one of market %s; leave it empty", layout, m.Name)
	}
	return nil
}

// Terms derives what a digest covers from a readable task. V1's fee, which a
// task does not state, is the default of 1%.
func (m Market) Terms(task *Task, poster, worker common.Address) (*settlement.Terms, error) {
	c := &task.Compensation
	total, err := c.Amount.Int()
	switch {
	case err != nil:
		return nil, err
	case total.Sign() == 0:
		return nil, refuse(ErrTerms, "the amount is zero")
	case c.Token != m.Token:
		return nil, refuse(ErrTerms, "the token is %s, but market %s pays in %s", c.Token, m.Name, m.Token)
	case task.Deadline.Unix() <= 0 && (!task.Deadline.IsZero() || m.layout() != settlement.LayoutV2):
		return nil, refuse(ErrTerms, "the task needs a deadline")
	}
	terms := &settlement.Terms{
		Poster: poster, Worker: worker, TotalAmount: total, AcceptanceCriteriaHash: task.criteriaHash(),
		Deadline: uint64(max(task.Deadline.Unix(), 0)),
		ChainID:  new(big.Int).SetUint64(m.ChainID), Registry: m.Registry, Token: m.Token,
		EscrowMode: c.EscrowMode, HourBlockSize: big.NewInt(c.HourBlockSize),
		ReplacementAllowed: task.Replacement != nil && task.Replacement.Allowed,
	}
	if terms.StreamRate, err = cmp.Or(c.StreamRate, "0").Int(); err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for _, milestone := range c.Milestones {
		amount, err := milestone.Amount.Int()
		if err != nil {
			return nil, err
		}
		terms.MilestoneAmounts = append(terms.MilestoneAmounts, amount)
		sum.Add(sum, amount)
	}
	if len(c.Milestones) > 0 && sum.Cmp(total) != 0 {
		return nil, refuse(ErrTerms, "the milestones add up to %s, not to the amount of %s", sum, total)
	}
	return terms, nil
}

// Digest returns the settlement digest of a task's [Market.Terms].
func (m Market) Digest(task *Task, poster, worker common.Address) (common.Hash, error) {
	terms, err := m.Terms(task, poster, worker)
	if err != nil {
		return common.Hash{}, err
	}
	digest, err := terms.Digest(m.layout())
	if err != nil {
		return common.Hash{}, refuse(ErrTerms, "%w", err)
	}
	return digest, nil
}
