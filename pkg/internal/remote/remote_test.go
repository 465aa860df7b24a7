package remote

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
)

var errThrottled = errors.New("throttled")

// polls answers each listing in turn: "x" fails, "." lacks a report, and what comes after them all has every one.
type polls struct {
	script string
	made   int
}

func (p *polls) Missing(_ context.Context, m stack.Manifest) ([]job.Job, error) {
	p.made++
	switch {
	case p.made > len(p.script):
		return nil, nil
	case p.script[p.made-1] == 'x':
		return nil, errThrottled
	}
	return m.Listing.Jobs, nil
}

func TestAwaitOutlastsAFailedListingButNotALastingOne(t *testing.T) {
	nearlyTooMany := strings.Repeat("x", maxFailedPolls-1)
	for script, want := range map[string]struct {
		polls int
		err   error
	}{
		".x.":                               {polls: 4},
		nearlyTooMany + "." + nearlyTooMany: {polls: 2 * maxFailedPolls},
		nearlyTooMany + "xx":                {polls: maxFailedPolls, err: errThrottled},
	} {
		synctest.Test(t, func(t *testing.T) {
			bucket := &polls{script: script}
			manifest := stack.Manifest{Listing: job.Listing{Jobs: []job.Job{{Kind: job.KindListing}}}}
			err := Await(t.Context(), bucket, manifest, func(int, int) {})
			if !errors.Is(err, want.err) || bucket.made != want.polls {
				t.Errorf("%s: %v after %d listings, want %v after %d", script, err, bucket.made, want.err, want.polls)
			}
		})
	}
}
