package inventory

import (
	"errors"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// ErrNotFound is the answer of a look-up that succeeded and found nothing. It is a fact, not a gap.
var ErrNotFound = errors.New("not found")

// Problem says why something could not be looked at. It becomes a gap.
type Problem struct {
	Reason finding.Reason `json:"reason"`
	// Call is the AWS action that failed. Unlike Detail it is the same in every run, so it identifies the gap.
	Call   string `json:"call,omitempty"`
	Detail string `json:"detail"`
	// Uncollected is set when nobody tried to fetch it.
	Uncollected bool `json:"-"`
}

func (p *Problem) Error() string { return p.Detail }

// Undecided is the problem of a check whose evidence runs out.
func Undecided(detail string) *Problem {
	return &Problem{Reason: finding.Undecided, Detail: detail}
}

// AsProblem returns the Problem in err, or makes one of it.
func AsProblem(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	return &Problem{Reason: finding.Error, Detail: err.Error()}
}

// Result is the outcome of one look-up: a value, a proven absence or a problem.
type Result[V any] struct {
	Value    V        `json:"value,omitzero"`
	NotFound bool     `json:"not_found,omitempty"`
	Problem  *Problem `json:"problem,omitempty"`
}

// Table holds the look-ups of one kind, by key.
type Table[V any] map[string]Result[V]

// Put records the outcome of a look-up.
func (t *Table[V]) Put(key string, value V, err error) {
	if *t == nil {
		*t = Table[V]{}
	}
	switch {
	case err == nil:
		(*t)[key] = Result[V]{Value: value}
	case errors.Is(err, ErrNotFound):
		(*t)[key] = Result[V]{NotFound: true}
	default:
		(*t)[key] = Result[V]{Problem: AsProblem(err)}
	}
}

// Kind is a kind of look-up: one of a Region's tables.
type Kind[V any] struct {
	// Name is the table's name in a saved inventory.
	Name  string
	Table func(*Region) *Table[V]
	// absent is what a reader gets for a key that was never fetched. Only an offline scan shows it.
	absent *Problem
}

func kind[V any](name string, table func(*Region) *Table[V]) *Kind[V] {
	return &Kind[V]{name, table, &Problem{
		Reason: finding.Undecided, Uncollected: true, Call: name, Detail: name + " is not in this inventory: it takes a scan that reaches AWS and runs this check",
	}}
}

// Ask is a look-up that a check needed and did not find.
type Ask struct {
	Region *Region
	Kind   string
	Key    string
}

// Reader is a check's view of one region.
type Reader struct {
	Partition, Account, Name string
	region                   *Region
	asks                     *[]Ask
}

// Reader returns a view of r that appends to asks whatever it is asked for and lacks.
func (r *Region) Reader(asks *[]Ask) Reader {
	return Reader{r.Partition, r.Account, r.Name, r, asks}
}

// ARN names a resource of this region.
func (r Reader) ARN(service, resource string) string {
	return "arn:" + r.Partition + ":" + service + ":" + r.Name + ":" + r.Account + ":" + resource
}

// Get returns the value under key, ErrNotFound, or a *Problem. The parts of a key are joined by "/".
func (k *Kind[V]) Get(r Reader, key ...string) (V, error) {
	joined := Key(key...)
	result, ok := (*k.Table(r.region))[joined]
	switch {
	case !ok:
		*r.asks = append(*r.asks, Ask{r.region, k.Name, joined})
		return result.Value, k.absent
	case result.NotFound:
		return result.Value, ErrNotFound
	case result.Problem != nil:
		return result.Value, result.Problem
	}
	return result.Value, nil
}

// All is the key of a table that has a single entry, such as a region's list of clusters.
const All = "all"

// Key joins the parts of a table's key.
func Key(parts ...string) string {
	if len(parts) == 0 {
		return All
	}
	return strings.Join(parts, "/")
}

// Memo returns what derive makes of a region, and keeps it for other checks once it rests on nothing still to be fetched.
func Memo[V any](r Reader, key string, derive func() V) V {
	if kept, ok := r.region.memo[key].(V); ok {
		return kept
	}
	asked := len(*r.asks)
	derived := derive()
	if len(*r.asks) == asked {
		if r.region.memo == nil {
			r.region.memo = map[string]any{}
		}
		r.region.memo[key] = derived
	}
	return derived
}
