package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/postgres"
	"github.com/souk/souk/store/sqlite"
)

func (e *exam) openStore(ctx context.Context) (db *store.Store, err error) {
	if err := e.validate(func(part *souk.Config) { part.Store = e.cfg.Store }); err != nil {
		return nil, err
	}
	if strings.Contains(e.cfg.Store, "://") {
		db, err = postgres.OpenReadOnly(ctx, e.cfg.Store)
	} else {
		db, err = sqlite.OpenReadOnly(ctx, e.cfg.Store)
	}
	if err == nil {
		e.closeAtEnd(db.Close)
	}
	return db, err
}

func (e *exam) checkStore(ctx context.Context, s *sheet) {
	const name, remedy = "store", "check that store names this agent's journal; if that is damaged, restore a backup and never start afresh"
	db, err := e.store()
	switch {
	case errors.Is(err, store.ErrUnused):
		s.pass(name, "there is none yet; the first run makes it")
		return
	case errors.Is(err, store.ErrOlderSchema):
		s.warn(name, err.Error(), "back it up; the next run upgrades it")
		return
	case s.failed(name, err, remedy):
		return
	}
	var network store.Network
	err = db.View(ctx, func(tx *store.Tx) (err error) {
		network, err = tx.Network()
		return err
	})
	switch {
	case s.failed(name, err, remedy):
	case network != "" && (network == store.Mainnet) != e.mainnet:
		s.fail(name, "it was used on "+string(network), "give each network a store of its own")
	default:
		s.pass(name, "it can be read, and its schema is current")
		s.failed(name, checkJournal(ctx, s, db), remedy)
	}
	if mode, open := openToOthers(e.cfg.Store); open {
		s.warn(name, fmt.Sprintf("other users can reach its file, whose mode is %04o", mode), "run chmod 600 on it")
	}
}

func checkJournal(ctx context.Context, s *sheet, db *store.Store) error {
	const name = "journal"
	gate, err := pay.New(db, pay.Policy{}, nil)
	if err != nil {
		return err
	}
	reason, err := gate.Paused(ctx)
	if reason != "" {
		s.fail(name, "spending is paused: "+reason, "look into it, and run `souk unpause`")
	}
	approvals, approvalsErr := gate.Approvals(ctx)
	for _, a := range approvals {
		if a.Answer == "" {
			s.warn(name, "a payment waits for your approval", "run `souk approvals`")
		}
	}
	for _, unread := range gate.Operations(ctx, pay.Query{State: pay.Unknown}) {
		if err = errors.Join(err, unread); unread == nil {
			s.warn(name, "the outcome of a payment is not known yet", "if that lasts while the bot runs, see `souk ledger --state unknown`")
		}
		break
	}
	return errors.Join(err, approvalsErr)
}
