package drift

import (
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// A sensitive value is unknown in a resource's state, so the first comparison passes it over. A second one is made with
// the values revealed, and nothing is taken from that but which of those arguments differ.
// A saved inventory has no revealed values, so there the resource is skipped.

// withRevealedState returns a copy of a resource whose sensitive values are known.
func withRevealedState(r *declared.Resource) *declared.Resource {
	state := *r.State
	state.Values = state.Revealed
	revealed := *r
	revealed.State = &state
	return &revealed
}

// settleSensitive takes the verdict on each sensitive argument from the comparison of the revealed values.
func (d *differences) settleSensitive(revealed differences) {
	var unsettled []string
	for _, path := range d.sensitive {
		name, differs := nameAmong(revealed.changed, path)
		switch {
		case differs && !slices.Contains(d.changed, name):
			d.changed = append(d.changed, name)
			d.evidence = append(d.evidence, describeSecret(name))
		case slices.Contains(revealed.sensitive, path):
			unsettled = append(unsettled, path)
		}
	}
	d.sensitive = unsettled
}

// nameAmong finds a path among others, or one that is inside it or around it. The name is the outer of the two, since
// the keys of a sensitive map are secret too.
func nameAmong(paths []string, path string) (name string, found bool) {
	for _, other := range paths {
		if other == path || strings.HasPrefix(other, path+".") {
			return path, true
		}
		if strings.HasPrefix(path, other+".") {
			return other, true
		}
	}
	return "", false
}
