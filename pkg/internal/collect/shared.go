package collect

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// patience is how long one account waits for another's call before it makes its own.
const patience = time.Second

// Shared is what all collectors of one run share: their settings, and a cache of what is the same in every account.
type Shared struct {
	ClusterAccess config.ClusterAccess

	entries sync.Map // string to *entry[V]
}

type entry[V any] struct {
	done  chan struct{}
	value V
	err   error
}

func (e *entry[V]) answered() bool { return e.err == nil || errors.Is(e.err, problem.ErrNotFound) }

// once fetches key once a run. A failure is never shared: one account's denial is not another's gap.
func once[V any](ctx context.Context, s *Shared, key string, fetch func() (V, error)) (V, error) {
	mine := &entry[V]{done: make(chan struct{})}
	stored, taken := s.entries.LoadOrStore(key, mine)
	if !taken {
		mine.value, mine.err = fetch()
		if !mine.answered() {
			s.entries.Delete(key)
		}
		close(mine.done)
		return mine.value, mine.err
	}
	theirs := stored.(*entry[V])
	select {
	case <-theirs.done:
		if theirs.answered() {
			return theirs.value, theirs.err
		}
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return fetch()
}
