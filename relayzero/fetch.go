package relayzero

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"net/url"
	"strconv"
)

// pageSize is the largest page that the server gives.
const pageSize = 100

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

func decodeOne[T any, P resource[T]](body []byte, wrapper string) (*T, error) {
	item := new(T)
	if err := json.Unmarshal(unwrap(body, wrapper), item); err != nil {
		return nil, err
	}
	if P(item).identity() == "" {
		return nil, errors.New("no " + wrapper + " in it")
	}
	return item, nil
}

func fetchOne[T any, P resource[T]](ctx context.Context, c *Client, req *Request, wrapper string) (*T, error) {
	return call(ctx, c, req, func(body []byte) (*T, error) { return decodeOne[T, P](body, wrapper) })
}

func fetchList[T any](ctx context.Context, c *Client, req *Request, wrapper string) ([]T, error) {
	return call(ctx, c, req, func(body []byte) (items []T, err error) {
		if err := json.Unmarshal(unwrap(body, wrapper), &items); err != nil {
			return nil, err
		}
		return items, nil
	})
}

// fetchPages walks a list. Not every list has a total or heeds the offset, and rows
// shift between pages, so it skips repeats and ends on a short page or one with nothing new.
func fetchPages[T any, P resource[T]](ctx context.Context, c *Client, path string, filter url.Values, wrapper string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		query := maps.Clone(filter)
		query.Set("limit", strconv.Itoa(pageSize))
		seen := map[string]bool{}
		for offset := 0; ; {
			query.Set("offset", strconv.Itoa(offset))
			page, err := fetchList[T](ctx, c, &Request{Path: path, Query: query}, wrapper)
			if err != nil {
				yield(nil, err)
				return
			}
			known := len(seen)
			for i := range page {
				id := P(&page[i]).identity()
				if id == "" || seen[id] {
					continue
				}
				seen[id] = true
				if !yield(&page[i], nil) {
					return
				}
			}
			if len(page) < pageSize || len(seen) == known {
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
