package localgate

import (
	"context"
	"errors"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store/sqlite"
)

// Open returns a gate that spends at most daily in any 24 hours, across restarts,
// with its journal in the SQLite file at path. It allows no gas and no deposits.
func Open(ctx context.Context, path string, daily money.USD) (*pay.Gate, error) {
	db, err := sqlite.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	gate, err := pay.New(db, pay.Policy{Spend: pay.Caps[money.USD]{PerWindow: daily}}, nil)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return gate, nil
}
