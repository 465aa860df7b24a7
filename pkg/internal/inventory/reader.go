package inventory

// Ask is a look-up that a check needed and did not find.
type Ask struct {
	Region *Region
	Lookup string
	Key    string
}

// Reader is a check's view of one region. Pass it to a Lookup's Get.
type Reader struct {
	Place
	region *Region
	asks   *[]Ask
}

// Reader returns a view of r that appends to asks whatever it is asked for and lacks.
func (r *Region) Reader(asks *[]Ask) Reader {
	return Reader{Place: r.Place, region: r, asks: asks}
}

// Memo returns what derive makes of a region. Once that rests on nothing still to be fetched, it is kept for other checks.
func Memo[V any](r Reader, key string, derive func() V) V {
	if kept, ok := r.region.memo[key].(V); ok {
		return kept
	}
	askedBefore := len(*r.asks)
	derived := derive()
	if len(*r.asks) > askedBefore {
		return derived
	}
	if r.region.memo == nil {
		r.region.memo = map[string]any{}
	}
	r.region.memo[key] = derived
	return derived
}
