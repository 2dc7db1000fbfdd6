package relayzero

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/souk/souk/internal/shape"
)

const (
	// pageSize is the largest page that the server gives.
	pageSize = 100
	// rememberedRows is how far back a walk looks for repeats, which keeps its memory flat.
	rememberedRows = 20 * pageSize
)

// resource is a pointer to something that the server identifies.
type resource[T any] interface {
	*T
	identity() string
}

// unwrap returns the field of body with the given name, or else body itself:
// the server wraps some replies in an object and not others.
func unwrap(body []byte, wrapper string) []byte {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) == nil && fields[wrapper] != nil {
		return fields[wrapper]
	}
	return body
}

// decodeItem refuses JSON in which no field is known, so that a stray reply never reads as zeros.
func decodeItem[T any](data []byte) (*T, error) {
	item := new(T)
	if err := json.Unmarshal(data, item); err != nil {
		return nil, err
	}
	if identified, ok := any(item).(interface{ identity() string }); reflect.ValueOf(item).Elem().IsZero() || ok && identified.identity() == "" {
		return nil, errors.New("it lacks the expected fields")
	}
	keepOriginal(item, data)
	return item, nil
}

func decodeChecked[T any](ctx context.Context, data []byte) (*T, error) {
	if err := shape.Check[T](ctx, data); err != nil {
		return nil, err
	}
	return decodeItem[T](data)
}

func keepOriginal(item any, data []byte) {
	if original, ok := item.(interface{ keep([]byte) }); ok {
		original.keep(data)
	}
}

func fetchOne[T any](ctx context.Context, c *Client, req *Request, wrapper string) (*T, error) {
	return call(ctx, c, req, func(body []byte) (*T, error) { return decodeChecked[T](ctx, unwrap(body, wrapper)) })
}

// fetch is fetchOne for a reply that is never wrapped.
func fetch[T any](ctx context.Context, c *Client, req *Request) (*T, error) {
	return call(ctx, c, req, func(body []byte) (*T, error) { return decodeChecked[T](ctx, body) })
}

// fetchJSON is [Client.Do] for a read, whose reply cannot rightly be empty.
func fetchJSON(ctx context.Context, c *Client, req *Request) (json.RawMessage, error) {
	return call(ctx, c, req, func(body []byte) (raw json.RawMessage, err error) {
		err = json.Unmarshal(body, &raw)
		return raw, err
	})
}

// onlyList stands for the wrapper of a list whose name is undocumented.
const onlyList = ""

// listIn returns the list in a reply.
func listIn(body []byte, wrapper string) []byte {
	var fields map[string]json.RawMessage
	if wrapper != onlyList || json.Unmarshal(body, &fields) != nil {
		return unwrap(body, wrapper)
	}
	lists := slices.DeleteFunc(slices.Collect(maps.Values(fields)), func(field json.RawMessage) bool { return field[0] != '[' })
	if len(lists) != 1 {
		return body
	}
	return lists[0]
}

func fetchList[T any](ctx context.Context, c *Client, req *Request, wrapper string) ([]T, error) {
	return call(ctx, c, req, func(body []byte) ([]T, error) {
		var rows []json.RawMessage
		if err := json.Unmarshal(listIn(body, wrapper), &rows); err != nil {
			return nil, err
		}
		items := make([]T, len(rows))
		for i, row := range rows {
			if err := json.Unmarshal(row, &items[i]); err != nil {
				return nil, err
			}
			keepOriginal(&items[i], row)
		}
		return items, shape.Check[T](ctx, rows...)
	})
}

// fetchRows walks a list that comes in one reply.
func fetchRows[T any](ctx context.Context, c *Client, req *Request, wrapper string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		rows, err := fetchList[T](ctx, c, req, wrapper)
		if err != nil {
			yield(nil, err)
			return
		}
		for i := range rows {
			if !yield(&rows[i], nil) {
				return
			}
		}
	}
}

// fetchPages walks a list. Not every list has a total or heeds the offset, and rows
// shift between pages, so it skips repeats and ends on a short page or one with nothing new.
func fetchPages[T any, P resource[T]](ctx context.Context, c *Client, path string, filter url.Values, wrapper string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		query := maps.Clone(filter)
		query.Set("limit", strconv.Itoa(pageSize))
		seen, _ := simplelru.NewLRU[string, struct{}](rememberedRows, nil) // The size is positive.
		for offset := 0; ; {
			query.Set("offset", strconv.Itoa(offset))
			page, err := fetchList[T](ctx, c, &Request{Path: path, Query: query}, wrapper)
			if err != nil {
				yield(nil, err)
				return
			}
			fresh := false
			for i := range page {
				id := P(&page[i]).identity()
				if id == "" || seen.Contains(id) {
					continue
				}
				seen.Add(id, struct{}{})
				fresh = true
				if !yield(&page[i], nil) {
					return
				}
			}
			if len(page) < pageSize || !fresh {
				return
			}
			offset += len(page)
		}
	}
}

func setNonEmpty[S ~string](query url.Values, name string, value S) {
	if value != "" {
		query.Set(name, string(value))
	}
}
