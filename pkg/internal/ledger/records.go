package ledger

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

// The kinds of record.
const (
	alertKind = "alert"
	jobKind   = "job"
	ownerKind = "owner"
)

// record is a decoded item, with what is needed to write it back only if it has changed.
type record[T any] struct {
	value T
	read  store.Item
}

func decodeAll[T any](kind string, items map[string]store.Item, err error) (map[string]*record[T], error) {
	records := make(map[string]*record[T], len(items))
	for key, item := range items {
		r := &record[T]{}
		if err := json.Unmarshal(item.Data, &r.value); err != nil {
			return nil, fmt.Errorf("the ledger's %s %s is damaged: %w", kind, key, err)
		}
		r.read.Revision = item.Revision
		r.read.Data, _ = json.Marshal(r.value) // as it would be written, however the file was laid out
		records[key] = r
	}
	return records, err
}

// load returns a record for each key: a zero one where there is none.
func load[T any](ctx context.Context, s store.Store, kind string, keys []string) (map[string]*record[T], error) {
	items, err := s.Get(ctx, kind, keys...)
	records, err := decodeAll[T](kind, items, err)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if records[key] == nil {
			records[key] = &record[T]{}
		}
	}
	return records, nil
}

func list[T any](ctx context.Context, s store.Store, kind string) (map[string]*record[T], error) {
	items, err := s.List(ctx, kind)
	return decodeAll[T](kind, items, err)
}

// save writes those of the records that have changed, and deletes those that are not to be kept.
func save[T any](ctx context.Context, l *Ledger, kind string, records map[string]*record[T], keys []string, keep func(*T) bool) error {
	var writes errgroup.Group
	writes.SetLimit(max(l.WritesAtOnce, 1))
	for _, key := range keys {
		r := records[key]
		var data json.RawMessage
		if keep(&r.value) {
			data, _ = json.Marshal(r.value)
		}
		if bytes.Equal(data, r.read.Data) {
			continue
		}
		writes.Go(func() error {
			revision, err := l.Store.Put(ctx, kind, key, r.read.Revision, data)
			if err == nil {
				r.read = store.Item{Revision: revision, Data: data}
			}
			return err
		})
	}
	return writes.Wait()
}
