package problem

import (
	"cmp"
	"errors"
)

// Part is one error of a joined set, with the resource that it is about.
type Part struct {
	// Resource is an ARN or a Terraform address. It is empty unless On has named one.
	Resource string
	Err      error
}

func (p *Part) Error() string { return p.Err.Error() }

func (p *Part) Unwrap() error { return p.Err }

// On ties err to a resource, so that its gap is reported there once, however many subjects it affects.
// It returns nil for nil.
func On(resource string, err error) error {
	if err == nil {
		return nil
	}
	return &Part{Resource: resource, Err: err}
}

// Split undoes errors.Join and On. Where an error was tied to several resources, the first tie counts.
func Split(err error) []Part { return appendParts(nil, "", err) }

func appendParts(parts []Part, resource string, err error) []Part {
	switch typed := err.(type) { //nolint:errorlint // this walks the tree itself, one level at a time
	case nil:
		return parts
	case *Part:
		return appendParts(parts, cmp.Or(typed.Resource, resource), typed.Err)
	case interface{ Unwrap() []error }:
		for _, inner := range typed.Unwrap() {
			parts = appendParts(parts, resource, inner)
		}
		return parts
	}
	return append(parts, Part{Resource: resource, Err: err})
}

// Unless returns err without the parts that are target. A failure that is joined with one is kept.
func Unless(target, err error) error {
	if !errors.Is(err, target) {
		return err
	}
	var kept []error
	for _, part := range Split(err) {
		if !errors.Is(part.Err, target) {
			kept = append(kept, &part)
		}
	}
	return errors.Join(kept...)
}

// UnlessNotFound returns err without the parts that only say that there is no such thing.
func UnlessNotFound(err error) error { return Unless(ErrNotFound, err) }
