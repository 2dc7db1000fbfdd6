package postgres

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/store"
)

const (
	sweepQueue = "sweep"
	sweepEvery = time.Second
	// riverConnections leaves out the one on which River listens.
	riverConnections = 3
	stopTimeout      = 10 * time.Second
)

// queue is a process's one River client. It starts when something is first served,
// so that a process which only reads the store takes no part in the election.
type queue struct {
	store *store.Store
	pool  *pgxpool.Pool
	river *river.Client[pgx.Tx]
	// life ends at Close.
	life context.Context
	end  context.CancelFunc

	starting sync.Mutex
	servers  sync.Map // queue's name → *server
}

type lookArgs struct {
	Item string `json:"item"`
}

func (lookArgs) Kind() string { return "souk_look" }

type sweepArgs struct{}

func (sweepArgs) Kind() string { return "souk_sweep" }

// Failures reach the log through the loops, which meet the same ones.
var silent = slog.New(slog.DiscardHandler)

func newQueue(ctx context.Context, config *pgxpool.Config) (q *queue, err error) {
	config.MaxConns = riverConnections
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A job that a crash loses is found by the next sweep, so none waits for the disk.
		_, err := conn.Exec(ctx, settings+`; SET synchronous_commit = off`)
		return err
	}
	q = &queue{}
	if q.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
		return nil, err
	}
	q.life, q.end = context.WithCancel(context.Background())
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(q.look))
	river.AddWorker(workers, river.WorkFunc(q.sweep))
	q.river, err = river.NewClient(riverpgxv5.New(q.pool), &river.Config{
		ID: rand.Text(), Workers: workers, Logger: silent,
		Queues: map[string]river.QueueConfig{sweepQueue: {MaxWorkers: 1}},
		PeriodicJobs: []*river.PeriodicJob{river.NewPeriodicJob(river.PeriodicInterval(sweepEvery),
			func() (river.JobArgs, *river.InsertOpts) { return sweepArgs{}, &river.InsertOpts{Queue: sweepQueue} },
			&river.PeriodicJobOpts{RunOnStart: true})},
		// Within the cooldown River also withholds the notice of a new job, which then waits for a poll.
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: 500 * time.Millisecond,
		// Leases and the sweep do the retrying and rescuing. The timeout only lets River clear away a dead process's jobs.
		MaxAttempts: 1, JobTimeout: 24 * time.Hour,
		CompletedJobRetentionPeriod: time.Minute, DiscardedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		q.end()
		q.pool.Close()
	}
	return q, err
}

func (q *queue) migrator() (*rivermigrate.Migrator[pgx.Tx], error) {
	return rivermigrate.New(riverpgxv5.New(q.pool), &rivermigrate.Config{Logger: silent})
}

// migrated reports whether River is up to date, and the store was begun in the first schema on the path.
func (q *queue) migrated(ctx context.Context, db *sql.DB) (current bool, err error) {
	migrator, err := q.migrator()
	if err != nil {
		return false, err
	}
	versions := migrator.AllVersions()
	err = db.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM river_migration WHERE version = $1)
		AND to_regclass(quote_ident(current_schema()) || '.goose_db_version') IS NOT NULL`, versions[len(versions)-1].Version).Scan(&current)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == undefinedTable {
		return false, nil
	}
	return current, err
}

func (q *queue) migrate(ctx context.Context) error {
	migrator, err := q.migrator()
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

func (q *queue) Add(ctx context.Context, jobs []store.Job) error {
	if len(jobs) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	params := make([]river.InsertManyParams, len(jobs))
	for i, job := range jobs {
		params[i] = river.InsertManyParams{Args: lookArgs{job.Item}, InsertOpts: &river.InsertOpts{Queue: job.Queue}}
	}
	_, err := q.river.InsertMany(ctx, params)
	return err
}

// A server works on the jobs of one queue.
type server struct {
	work func(item string)
	// open is read-locked by each job, and locked for good when the server stops.
	open sync.RWMutex
}

func (q *queue) Serve(ctx context.Context, name string, limit int, work func(item string)) error {
	s := &server{work: work}
	if _, taken := q.servers.LoadOrStore(name, s); taken {
		return errors.New("another loop of the same name is running on this store")
	}
	defer q.servers.Delete(name)
	// Removing a queue waits for its jobs under a lock that they may need themselves, so they end first.
	defer func() { _ = q.river.Queues().Remove(q.life, name) }()
	defer s.open.Lock()
	if err := q.start(name, limit); err != nil {
		return fmt.Errorf("%w: %w", store.ErrFailed, err)
	}
	<-ctx.Done()
	return nil
}

func (q *queue) start(name string, limit int) error {
	q.starting.Lock()
	defer q.starting.Unlock()
	if err := q.river.Start(q.life); err != nil { // it does nothing the second time
		return err
	}
	return q.river.Queues().Add(name, river.QueueConfig{MaxWorkers: min(limit, river.QueueNumWorkersMax)})
}

func (q *queue) look(_ context.Context, job *river.Job[lookArgs]) error {
	found, _ := q.servers.Load(job.Queue)
	s, _ := found.(*server)
	if s == nil || !s.open.TryRLock() {
		return river.JobSnooze(100 * time.Millisecond) // for another process
	}
	defer s.open.RUnlock()
	s.work(job.Args.Item)
	return nil
}

// sweep is the leader's periodic job. It covers every loop on the store, whichever of them this process runs.
func (q *queue) sweep(ctx context.Context, _ *river.Job[sweepArgs]) error {
	due, err := reconcile.Due(ctx, q.store)
	if len(due) == 0 || err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	// An item that waits for a free process needs no second job.
	rows, _ := q.pool.Query(ctx, `SELECT args ->> 'item' FROM river_job WHERE state = 'available' AND kind = $1`, lookArgs{}.Kind())
	waiting, item := map[string]bool{}, ""
	if _, err := pgx.ForEachRow(rows, []any{&item}, func() error { waiting[item] = true; return nil }); err != nil {
		return err
	}
	return q.Add(ctx, slices.DeleteFunc(due, func(job store.Job) bool { return waiting[job.Item] }))
}

// Close resigns the leadership, so that another process takes it at once.
func (q *queue) Close() {
	q.end()
	q.starting.Lock()
	defer q.starting.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	_ = q.river.StopAndCancel(ctx) // a leader that cannot resign expires
	q.pool.Close()
}
