package collect

import (
	"context"
	"errors"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// fetcher starts the look-ups of some keys, and calls answer once for each.
type fetcher func(ctx context.Context, r *Region, keys []string, answer func(Answer))

// fetchers holds the fetcher of each inventory.Lookup, by its name. Only init functions write to it.
var fetchers = map[string]fetcher{}

func addFetcher(lookup string, f fetcher) {
	if fetchers[lookup] != nil {
		panic("collect: the look-up " + lookup + " has two fetchers")
	}
	fetchers[lookup] = f
}

// register says how to fetch one key of a look-up.
func register[V any](lookup *inventory.Lookup[V], fetch func(r *Region, ctx context.Context, key string) (V, error)) {
	addFetcher(lookup.Name, func(ctx context.Context, r *Region, keys []string, answer func(Answer)) {
		for _, key := range keys {
			go func() {
				found, err := fetch(r, ctx, key)
				answer(newAnswer(lookup, key, found, r.classify(err)))
			}()
		}
	})
}

// registerBatch says how to split the keys of a look-up into batches, and how to fetch a batch. A key that a successful
// fetch leaves out was not found.
func registerBatch[V any](
	lookup *inventory.Lookup[V],
	split func(keys []string) [][]string,
	fetch func(r *Region, ctx context.Context, keys []string) (map[string]V, error),
) {
	addFetcher(lookup.Name, func(ctx context.Context, r *Region, keys []string, answer func(Answer)) {
		for _, batch := range split(keys) {
			go func() {
				byKey, batchErr := fetch(r, ctx, batch)
				batchErr = r.classify(batchErr)
				for _, key := range batch {
					found, ok := byKey[key]
					err := batchErr
					if err == nil && !ok {
						err = problem.ErrNotFound
					}
					answer(newAnswer(lookup, key, found, err))
				}
			}()
		}
	})
}

func newAnswer[V any](lookup *inventory.Lookup[V], key string, found V, err error) Answer {
	return Answer{
		Key:   key,
		Store: func(region *inventory.Region) { lookup.Put(region, key, found, err) },
	}
}

// classify turns a fetcher's failure into a problem, and notes for Closed whether a service control policy caused it.
func (r *Region) classify(err error) error {
	if err == nil || errors.Is(err, problem.ErrNotFound) || errors.Is(err, problem.ErrNotAllowed) {
		r.passedSCP.Store(true)
		return err
	}
	failure := awsx.Classify(err)
	if failure.Reason == finding.SCPDenied {
		r.deniedBySCP.Store(true)
	} else {
		r.passedSCP.Store(true)
	}
	return failure
}
