package desk

import (
	"fmt"
	"iter"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// Desk works through one agent. It is safe for concurrent use.
type Desk struct {
	agent   *souk.Agent
	ask     pay.Consent
	ratings reputation.Ledger
	// own lists what an assistant has begun. It is nil at the owner's desk.
	own *store.Notes[struct{}]
}

// New returns a desk for an agent that was opened with [Consent] of ask.
func New(agent *souk.Agent, ask pay.Consent) *Desk { return &Desk{agent: agent, ask: ask} }

// None is the request of an operation that takes nothing.
type None struct{}

// Once is part of each request that would otherwise pay again when repeated.
type Once struct {
	Key string `json:"key" jsonschema:"A name that you make up for this one payment. Repeat it when you retry, and it is never paid twice. Use a new one for a new payment."`
}

// Keyed is a pointer to a request that has a [Once].
type Keyed interface{ OperationKey() *string }

// OperationKey implements [Keyed].
func (o *Once) OperationKey() *string { return &o.Key }

// Paging is part of each request for a list. A zero Limit means all.
type Paging struct {
	Limit uint `json:"limit,omitempty" jsonschema:"How many to list: 20 by default, and at most 100."`
	Skip  uint `json:"skip,omitempty" jsonschema:"How many to pass over first, to see a later page."`
}

// Paged is a pointer to a request that has a [Paging].
type Paged interface{ Window() *Paging }

// Window implements [Paged].
func (p *Paging) Window() *Paging { return p }

// Page is part of a list.
type Page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}

func pageOf[Row, T any](p Paging, rows iter.Seq2[Row, error], view func(Row) T) (Page[T], error) {
	page := Page[T]{Items: []T{}}
	for row, err := range rows {
		switch {
		case err != nil:
			return page, err
		case p.Skip > 0:
			p.Skip--
		case p.Limit > 0 && uint(len(page.Items)) == p.Limit:
			page.More = true
			return page, nil
		default:
			page.Items = append(page.Items, view(row))
		}
	}
	return page, nil
}

func asIs[T any](row T) T { return row }

func notConfigured(table string) error {
	return fmt.Errorf("%w: the config has no [%s] table; docs/configuration.md says what goes in it", program.ErrUsage, table)
}
