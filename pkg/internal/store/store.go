// Package store keeps small versioned records: in DynamoDB for the stack, and in a file for the CLI.
//
// It takes no lock on a record. Each has a revision, and a write names the revision that it read: if another writer has
// been there since, the write fails with ErrConflict, and the caller reads again.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
)

// FormatVersion is the version of what a store holds. Raise it, and migrate on reading, when a field changes meaning.
const FormatVersion = 1

// ErrConflict is the error of a write to an item that someone else has changed since it was read.
var ErrConflict = errors.New("the record was changed by someone else")

// Item is one record. Its Revision is 0 if it has never been stored.
type Item struct {
	Revision int64           `json:"revision"`
	Data     json.RawMessage `json:"data"`
}

// Store holds items by kind and key. Reads are consistent.
type Store interface {
	// Get returns those of the keys that exist.
	Get(ctx context.Context, kind string, keys ...string) (map[string]Item, error)
	List(ctx context.Context, kind string) (map[string]Item, error)
	// Put stores data if the item is still at the revision read, and returns its new one. Nil data deletes it.
	Put(ctx context.Context, kind, key string, read int64, data json.RawMessage) (int64, error)
	// Sync returns once every earlier Put would survive a crash.
	Sync(ctx context.Context) error
	// WritesAtOnce is how many calls of Put are worth making at the same time.
	WritesAtOnce() int
}

func checkFormat(version int) error {
	if version > FormatVersion {
		return fmt.Errorf("its format version is %d and this release reads up to %d: upgrade driftwatch", version, FormatVersion)
	}
	return nil
}

// newRevision is random, so that an item which is deleted and made again is not taken for its earlier self.
// It fits a JSON number exactly.
func newRevision() int64 { return 1 + rand.Int64N(1<<52) }
