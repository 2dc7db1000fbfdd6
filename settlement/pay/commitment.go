package pay

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Commitment is budget set aside for the remaining steps of something begun, such
// as a task, so that no cap, pause or approval can strand it halfway.
type Commitment struct {
	Name string `json:"name"`
	// Operation is the key of the operation that opened it.
	Operation string        `json:"operation"`
	Rail      string        `json:"rail"`
	Network   money.Network `json:"network"`
	Payee     string        `json:"payee"`
	Budgets   []string      `json:"budgets,omitempty"`
	// Limits has the caps of those budgets, which bind any step that needs more than is held.
	Limits []Budget `json:"limits,omitempty"`
	// Held is what no step has drawn yet.
	Held []Charge `json:"held,omitempty"`
}

// loadCommitment returns nil unless a commitment of that name is open.
func loadCommitment(tx *store.Tx, name string) (*Commitment, error) {
	if name == "" {
		return nil, nil
	}
	var c *Commitment
	_, err := tx.Get(`SELECT record FROM commitments WHERE name = $1`, []any{name}, store.JSON(&c))
	return c, err
}

func loadCommitments(tx *store.Tx) ([]Commitment, error) {
	return store.All(tx, func(c *Commitment) []any { return []any{store.JSON(c)} }, `SELECT record FROM commitments ORDER BY name`)
}

func (c *Commitment) save(tx *store.Tx) error {
	return tx.Exec(`INSERT INTO commitments (name, record) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET record = excluded.record`, c.Name, store.JSON(c))
}

func (c *Commitment) hold(tx *store.Tx, ms *meters, more charges) error {
	c.Held = sum(c.Held, more)
	if err := ms.hold(more, c.Budgets); err != nil {
		return err
	}
	return c.save(tx)
}

// commit keeps the entry's later charges reserved under a name.
func (e *entry) commit(tx *store.Tx, ms *meters, name string) error {
	c, err := loadCommitment(tx, name)
	if err != nil {
		return err
	}
	if c == nil {
		c = &Commitment{Name: name, Operation: e.Key, Rail: e.Rail, Network: e.Network, Payee: e.Payee, Budgets: e.Budgets, Limits: e.Limits}
	}
	return c.hold(tx, ms, e.Later)
}

// refill gives a commitment back what a step drew and did not use, if it is still open.
func refill(tx *store.Tx, ms *meters, name string, unused charges) error {
	if len(unused) == 0 {
		return nil
	}
	c, err := loadCommitment(tx, name)
	if c == nil || err != nil {
		return err
	}
	return c.hold(tx, ms, unused)
}

// Commitments lists those that are open.
func (g *Gate) Commitments(ctx context.Context) (open []Commitment, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		open, err = loadCommitments(tx)
		return err
	})
	return open, err
}

// Commitment returns the open commitment of that name, or nil.
func (g *Gate) Commitment(ctx context.Context, name string) (c *Commitment, err error) {
	err = g.store.Peek(ctx, func(tx *store.Tx) error {
		c, err = loadCommitment(tx, name)
		return err
	})
	return c, err
}

// EndCommitment releases what a commitment still holds. Penalty is what its ending
// cost without any step of ours, such as the fee for a lost dispute, and enters
// the journal as a paid operation with the given purpose. A commitment that is not
// open is left alone, so a penalty counts once.
func (g *Gate) EndCommitment(ctx context.Context, name string, penalty []Charge, purpose string) error {
	if err := validateCharges(penalty, false); err != nil {
		return fmt.Errorf("pay: %w", err)
	}
	return g.store.Update(ctx, func(tx *store.Tx) error {
		c, err := loadCommitment(tx, name)
		if c == nil || err != nil {
			return err
		}
		ms := newMeters(tx, g.now())
		if err := ms.release(c.Held, c.Budgets); err != nil {
			return err
		}
		if err := c.chargePenalty(tx, ms, charges(c.Held).priced(penalty), purpose); err != nil {
			return err
		}
		if err := ms.save(); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM commitments WHERE name = $1`, name)
	})
}

func (c *Commitment) chargePenalty(tx *store.Tx, ms *meters, penalty charges, purpose string) error {
	if len(penalty) == 0 {
		return nil
	}
	e, err := loadEntry(tx, c.Name+"/penalty")
	if err != nil {
		return err
	}
	e.Intent = Intent{Rail: c.Rail, Network: c.Network, Payee: c.Payee, Purpose: oneLine(purpose), Charges: penalty, Under: c.Name}
	if err := e.setBudgets(tx, c.Budgets); err != nil {
		return err
	}
	if err := e.end(tx, ms, Outcome{State: Paid}); err != nil {
		return err
	}
	return e.save(tx, ms.now)
}
