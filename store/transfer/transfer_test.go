package transfer_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/transfer"
)

type move struct {
	*testing.T
	source, target *storetest.Database
}

func newMove(t *testing.T) move {
	t.Parallel()
	m := move{t, storetest.File(t), storetest.Server(t)}
	m.want(errors.Join(m.source.Open().Close(), m.target.Open().Close()), nil)
	m.source.Exec(`INSERT INTO operations VALUES ('none', 'paid', 'r', 9007199254740993, 1, 'é\', NULL),
			('empty', 'paid', 'r', -1, 1, '', x''), ('some', 'paid', 'r', 0, 1, '\N', x'00ff');
		INSERT INTO attempts VALUES ('some', 1, 1, '', 0, '', x'', 0);
		INSERT INTO notes VALUES ('bot', 'open', FALSE, '1'), ('bot', 'done', TRUE, '2')`)
	return m
}

func (m move) want(err, want error) {
	m.Helper()
	if !errors.Is(err, want) {
		m.Fatalf("got %v, want %v", err, want)
	}
}

func (m move) copy() error {
	_, err := transfer.Copy(m.Context(), m.source.Source, m.target.Source)
	return err
}

func (m move) wantOpening(db *storetest.Database, want error) {
	m.Helper()
	s, err := db.TryOpen()
	if m.want(err, want); err == nil {
		m.want(s.Close(), nil)
	}
}

func (m move) wantMoved(openNotes ...string) {
	m.Helper()
	m.wantOpening(m.source, store.ErrRetired)
	s := m.target.Open()
	var rows []string
	m.want(s.View(m.Context(), func(tx *store.Tx) (err error) {
		rows, err = store.All(tx, func(row *string) []any { return []any{row} },
			`SELECT concat_ws('|', key, created_at, record, COALESCE(encode(result, 'hex'), 'null')) FROM operations ORDER BY key`)
		return err
	}), nil)
	open, err := store.NewNotes[int](s, "bot").Open(m.Context())
	if m.want(err, nil); fmt.Sprint(rows) != `[empty|-1|| none|9007199254740993|é\|null some|0|\N|00ff]` || !slices.Equal(open, openNotes) {
		m.Errorf("the copy has %q and open notes %q", rows, open)
	}
}

func TestCopyTakesTablesThatItWasNeverToldOf(t *testing.T) {
	m := newMove(t)
	const later = `CREATE TABLE a_later (key TEXT REFERENCES operations (key), n BIGINT);`
	m.source.Exec(later + `INSERT INTO a_later VALUES ('some', NULL), ('some', NULL)`)
	if m.copy() == nil {
		t.Fatal("a table was left behind")
	}
	m.target.Exec(later)
	tables, err := transfer.Copy(t.Context(), m.source.Source, m.target.Source)
	if m.want(err, nil); !slices.Contains(tables, transfer.Table{Name: "a_later", Rows: 2}) {
		t.Errorf("copied %v", tables)
	}
	m.want(m.copy(), nil)
	m.wantMoved("open")
	m.target = storetest.Server(t)
	m.want(m.copy(), transfer.ErrElsewhere)
}

func TestCopyRefusesAndRetiresNothing(t *testing.T) {
	m := newMove(t)
	running := m.source.Open()
	m.want(m.copy(), transfer.ErrInUse)
	m.want(running.Close(), nil)

	_, err := transfer.Copy(t.Context(), m.source.Source+".typo", m.target.Source)
	m.want(err, fs.ErrNotExist)
	_, err = transfer.Copy(t.Context(), m.source.Source, "agent.db")
	m.want(err, store.ErrBadURL)

	m.target.Exec(`CREATE FUNCTION alter_it() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.done = FALSE; RETURN NEW; END';
		CREATE TRIGGER altering BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION alter_it()`)
	if m.copy() == nil {
		t.Error("a copy that differs was accepted")
	}
	m.want(m.target.Open().Bind(t.Context(), store.Devnet), nil)
	m.want(m.copy(), transfer.ErrNotEmpty)
	m.wantOpening(m.source, nil)
}

const cutRetirement = `CREATE TRIGGER cut BEFORE INSERT ON settings WHEN NEW.name LIKE 'retired%' BEGIN SELECT RAISE(ABORT, 'cut'); END`

func TestACopyThatIsCutShortNeverLeavesTwoStores(t *testing.T) {
	m := newMove(t)
	m.source.Exec(cutRetirement)
	m.target.Exec(`CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''cut''; END';
		CREATE TRIGGER cut BEFORE UPDATE ON settings FOR EACH ROW EXECUTE FUNCTION cut()`)
	if m.copy() == nil {
		t.Fatal("the retirement was not cut")
	}
	m.wantOpening(m.source, nil)
	m.wantOpening(m.target, store.ErrUnfinishedCopy)

	m.source.Exec(`DROP TRIGGER cut; INSERT INTO notes VALUES ('bot', 'since', FALSE, '3')`)
	if m.copy() == nil {
		t.Fatal("the last step was not cut")
	}
	m.wantOpening(m.source, store.ErrRetired)
	m.wantOpening(m.target, store.ErrUnfinishedCopy)

	m.target.Exec(`DROP TRIGGER cut ON settings`)
	m.want(m.copy(), nil)
	m.wantMoved("open", "since")
}

func TestStoresThatWereOpenBeforeACopyCannotSpend(t *testing.T) {
	m := newMove(t)
	spend := func(s *store.Store) error {
		usdc, _ := money.USDC(money.Devnet)
		gate, err := pay.New(s, pay.Policy{Spend: pay.Caps[money.USD]{Total: money.Dollar}}, nil)
		m.want(err, nil)
		return gate.Try(t.Context(), pay.Charge{Class: pay.Spend, Amount: usdc.Units(money.Cent.Units()), Value: money.Cent})
	}
	// A commit that fails costs a store its connection, and with it the lock that shows the file to be in use.
	source, target := m.source.OpenWithCommits(func(func() error) error { return fs.ErrClosed }), m.target.Open()
	m.want(source.Bind(t.Context(), store.Devnet), store.ErrUncertain)

	m.source.Exec(cutRetirement)
	if m.copy() == nil {
		t.Fatal("the retirement was not cut")
	}
	if err := spend(target); !errors.Is(err, store.ErrUnfinishedCopy) {
		t.Errorf("beside a source that is not retired, the target says %v", err)
	}
	m.source.Exec(`DROP TRIGGER cut`)
	m.want(m.copy(), nil)
	m.want(spend(target), nil)
	m.want(spend(source), store.ErrRetired)
}
