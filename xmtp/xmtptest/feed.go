package xmtptest

import (
	"crypto/sha256"
	"slices"
	"sort"
	"sync"

	"github.com/souk/souk/xmtp/internal/pb"
)

const maxPage = 100

// A feed is a set of topics whose items share one counter of ids. Its zero value is empty.
// Writers only tell watchers where to look, so a slow one holds nobody up and nothing queues for it.
type feed[T any] struct {
	mu       sync.RWMutex
	lastID   uint64
	topics   map[string][]record[T]
	known    map[fingerprint]bool
	watchers map[string][]*watcher
}

type record[T any] struct {
	id   uint64
	item T
}

type fingerprint struct {
	topic string
	sum   [sha256.Size]byte
}

// add stores what build makes of the next id. If unique is not nil and the topic has had it before, it does nothing.
func (f *feed[T]) add(topicID, unique []byte, build func(id uint64) T) {
	topic := string(topicID)
	mark := fingerprint{topic, sha256.Sum256(unique)}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.topics == nil {
		f.topics, f.known = map[string][]record[T]{}, map[fingerprint]bool{}
	}
	if unique != nil && f.known[mark] {
		return
	}
	f.known[mark] = true
	f.lastID++
	f.topics[topic] = append(f.topics[topic], record[T]{f.lastID, build(f.lastID)})
	for _, w := range f.watchers[topic] {
		w.notify(topic)
	}
}

// records returns a topic's records, which never change.
func (f *feed[T]) records(topic string) []record[T] {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.topics[topic]
}

// split divides records into those up to id, and those after it.
func split[T any](records []record[T], id uint64) (through, after []record[T]) {
	i := sort.Search(len(records), func(i int) bool { return records[i].id > id })
	return records[:i], records[i:]
}

func (f *feed[T]) page(query *pb.Query) ([]T, *pb.Paging) {
	asked := query.GetPaging()
	next := &pb.Paging{Direction: pb.Direction_DIRECTION_DESCENDING, Limit: asked.GetLimit()}
	if next.Limit == 0 || next.Limit > maxPage {
		next.Limit = maxPage
	}
	records, limit := f.records(string(query.GetTopic())), int(next.Limit)
	if asked.GetDirection() == pb.Direction_DIRECTION_ASCENDING {
		next.Direction = asked.GetDirection()
		_, records = split(records, asked.GetCursor())
		records = records[:min(limit, len(records))]
	} else {
		records, _ = split(records, asked.GetCursor()-1) // 0 wraps round, to the newest
		records = slices.Clone(records[max(0, len(records)-limit):])
		slices.Reverse(records)
	}
	if len(records) == limit {
		next.Cursor = records[limit-1].id
	}
	items := make([]T, len(records))
	for i, r := range records {
		items[i] = r.item
	}
	return items, next
}

// watch tells w of each addition to a topic, until stop is called.
func (f *feed[T]) watch(topic string, w *watcher) (stop func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watchers == nil {
		f.watchers = map[string][]*watcher{}
	}
	f.watchers[topic] = append(f.watchers[topic], w)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.watchers[topic] = slices.DeleteFunc(f.watchers[topic], func(other *watcher) bool { return other == w })
	}
}

// A watcher collects the topics that have news.
type watcher struct {
	wake chan struct{}

	mu     sync.Mutex
	topics map[string]bool
}

func newWatcher() *watcher { return &watcher{wake: make(chan struct{}, 1), topics: map[string]bool{}} }

func (w *watcher) notify(topic string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.topics[topic] = true
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *watcher) take() map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	topics := w.topics
	w.topics = map[string]bool{}
	return topics
}
