package postgres_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/postgres"
)

func wantQuiet(t *testing.T, source string, want error) {
	t.Helper()
	_, err := postgres.Open(t.Context(), source)
	if !errors.Is(err, want) || strings.Contains(fmt.Sprintf("%+v", err), "hunter2") {
		t.Errorf("Open(%s) = %v", source, err)
	}
}

func TestABadURLIsNotEchoed(t *testing.T) {
	notPostgres := httptest.NewServer(http.NotFoundHandler())
	defer notPostgres.Close()
	host := notPostgres.Listener.Addr().String()
	for _, source := range []string{
		"postgres://HOST/hunter2@HOST/db",
		"postgres://HOST?hunter2@HOST/db",
		"postgres://souk:x@HOST/hunter2@HOST/db",
		"postgres://souk:hunter2%zz@HOST/db",
		"postgres://souk:hunter2@HOST/db?sslmode=sometimes",
		"postgres://HOST/db?password=hunter2&connect_timeout=soon",
		"mysql://souk:hunter2@HOST/db",
	} {
		wantQuiet(t, strings.ReplaceAll(source, "HOST", host), postgres.ErrBadURL)
	}
	wantQuiet(t, "postgres://souk:hunter2@"+host+"/db?sslmode=disable&connect_timeout=1", store.ErrFailed)
}

func TestAWrongPasswordIsNotEchoed(t *testing.T) {
	source, err := url.Parse(storetest.Server(t).Source)
	if err != nil {
		t.Fatal(err)
	}
	source.User = url.UserPassword(source.User.Username(), "hunter2")
	wantQuiet(t, source.String(), store.ErrBadURL)
}

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	db := storetest.Server(t)
	var starting errgroup.Group
	for range 6 {
		starting.Go(func() error {
			s, err := db.TryOpen()
			if err != nil {
				return err
			}
			return s.Queue().Add(t.Context(), []store.Job{{Queue: "test", Item: "needs River's tables"}})
		})
	}
	if err := starting.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestCommitsAreSynced(t *testing.T) {
	var level string
	err := storetest.Server(t).Open().Update(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Get(`SHOW synchronous_commit`, nil, &level)
		return err
	})
	if err != nil || level == "off" {
		t.Errorf("synchronous_commit = %q, %v", level, err)
	}
}

func TestADroppedConnectionIsReplaced(t *testing.T) {
	db, ctx := storetest.Server(t), t.Context()
	db.Source += "&application_name=" + t.Name()
	s := db.Open()
	drop := func() {
		db.Exec(`SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
			WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()`)
	}
	notes := store.NewNotes[int](s, "test")
	count := func(during func()) error {
		return notes.Update(ctx, "count", func(n *store.Note[int]) error {
			n.Body++
			during()
			return nil
		})
	}
	for want := 1; want <= 6; want++ {
		if err := count(func() {}); err != nil {
			t.Fatal(err)
		}
		if note, _, err := notes.Get(ctx, "count"); err != nil || note.Body != want {
			t.Fatalf("count = %d, %v; want %d", note.Body, err, want)
		}
		if want%2 == 1 {
			drop()
		} else if err := count(drop); !errors.Is(err, store.ErrFailed) || errors.Is(err, store.ErrUncertain) {
			t.Fatalf("an update that was cut off returned %v", err)
		}
	}
}

func TestAStoreLaterOnTheSearchPathIsAnother(t *testing.T) {
	used, fresh := storetest.Server(t), storetest.Server(t)
	if err := used.Open().Bind(t.Context(), store.Mainnet); err != nil {
		t.Fatal(err)
	}
	_, later, _ := strings.Cut(used.Source, "search_path=")
	later, _, _ = strings.Cut(later, "&")
	fresh.Source = regexp.MustCompile(`search_path=\w+`).ReplaceAllString(fresh.Source, "$0,"+later)
	if err := fresh.Open().Bind(t.Context(), store.Devnet); err != nil {
		t.Error(err)
	}
}
