package agoragentic

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"reflect"
	"strconv"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/souk/souk/internal/shape"
	"github.com/souk/souk/settlement/money"
)

const (
	// pageSize is the largest page that the server gives.
	pageSize = 200
	// rememberedRows is how far back a walk looks for repeats, which keeps its memory flat.
	rememberedRows = 10 * pageSize
)

// resource is a pointer to something that the server identifies.
type resource[T any] interface {
	*T
	identity() string
}

// fields are the members of a JSON object. Unlike a struct's, their names match in one case only.
type fields map[string]json.RawMessage

// fieldsOf returns no fields for anything but an object.
func fieldsOf(data []byte) (f fields) {
	if json.Unmarshal(data, &f) != nil {
		return nil
	}
	return f
}

func (f fields) text(name string) string {
	var text Text
	_ = json.Unmarshal(f[name], &text) // Fails only for a missing field.
	return string(text)
}

// says reports whether a field is literally true.
func (f fields) says(name string) bool { return string(f[name]) == "true" }

// amount is zero for a field that is missing or is not money.
func (f fields) amount(name string) (amount money.USD) {
	_ = json.Unmarshal(f[name], &amount)
	return amount
}

// unwrap returns the object that body has under wrapper, or else body: the server wraps only some replies.
func unwrap(body []byte, wrapper string) []byte {
	if wrapper != "" {
		if inner := fieldsOf(body)[wrapper]; len(inner) > 0 && inner[0] == '{' {
			return inner
		}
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
	if original, ok := any(item).(interface{ keep([]byte) }); ok {
		original.keep(data)
	}
	return item, nil
}

func fetch[T any](ctx context.Context, c *Client, r *request, wrapper string) (*T, error) {
	return call(ctx, c, r, func(body []byte) (*T, error) {
		body = unwrap(body, wrapper)
		if err := shape.Check[T](ctx, body); err != nil {
			return nil, err
		}
		return decodeItem[T](body)
	})
}

// fetchJSON is for a reply whose shape the platform does not publish.
func fetchJSON(ctx context.Context, c *Client, r *request) (json.RawMessage, error) {
	return call(ctx, c, r, func(body []byte) (raw json.RawMessage, err error) {
		err = json.Unmarshal(body, &raw)
		return raw, err
	})
}

// write is for a call whose reply says no more than its status, unless it says that it failed.
func (c *Client) write(ctx context.Context, r *request) error {
	_, err := call(ctx, c, r, func(body []byte) (struct{}, error) {
		if len(body) > 0 && !json.Valid(body) || string(fieldsOf(body)["success"]) == "false" {
			return struct{}{}, errors.New("it does not say that the change was made")
		}
		return struct{}{}, nil
	})
	return err
}

type page[T any] struct {
	items []*T
	// hasMore is nil if the server did not say.
	hasMore *bool
}

// fetchPage reads a bare list, or the one that a reply has under wrapper.
func fetchPage[T any](ctx context.Context, c *Client, r *request, wrapper string) (page[T], error) {
	return call(ctx, c, r, func(body []byte) (p page[T], err error) {
		if envelope := fieldsOf(body); envelope != nil {
			body = envelope[wrapper]
			if json.Unmarshal(envelope["has_more"], &p.hasMore) != nil {
				p.hasMore = nil
			}
		}
		var rows []json.RawMessage
		if json.Unmarshal(body, &rows) != nil || rows == nil {
			return p, errors.New("it has no list of " + wrapper)
		}
		if err := shape.Check[T](ctx, rows...); err != nil {
			return p, err
		}
		p.items = make([]*T, len(rows))
		for i, row := range rows {
			if p.items[i], err = decodeItem[T](row); err != nil {
				return p, err
			}
		}
		return p, nil
	})
}

func fetchList[T any](ctx context.Context, c *Client, r *request, wrapper string) ([]*T, error) {
	p, err := fetchPage[T](ctx, c, r, wrapper)
	if err != nil {
		return nil, err
	}
	return p.items, nil
}

// walk reads every page of a list. Rows shift between pages and not every list heeds
// the offset, so it skips repeats and also ends on a page with nothing new.
func walk[T any, P resource[T]](ctx context.Context, c *Client, first *request, wrapper string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		r := *first
		r.query = maps.Clone(r.query)
		r.where("limit", strconv.Itoa(pageSize))
		seen, _ := simplelru.NewLRU[string, struct{}](rememberedRows, nil) // The size is positive.
		for offset := 0; ; {
			p, err := fetchPage[T](ctx, c, r.where("offset", strconv.Itoa(offset)), wrapper)
			if err != nil {
				yield(nil, err)
				return
			}
			seen.Resize(max(rememberedRows, len(p.items)))
			fresh := false
			for _, item := range p.items {
				if id := P(item).identity(); !seen.Contains(id) {
					seen.Add(id, struct{}{})
					fresh = true
					if !yield(item, nil) {
						return
					}
				}
			}
			if !fresh || isFalse(p.hasMore) {
				return
			}
			offset += len(p.items)
		}
	}
}
