package nodes

import (
	"errors"

	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// The reasons for which a group has no answer, although no look-up failed.
var (
	// ErrTemplateDeleted says that a launch template, or the version asked for, has been deleted.
	ErrTemplateDeleted = errors.New("the launch template version has been deleted")
	// ErrImageUnavailable says that EC2 does not list an image, or that an SSM reference leads to none.
	ErrImageUnavailable = errors.New("the image is not available")
	// ErrUnknownImage says that an image's whole lineage was read, and leads to no vendor's image that is known here.
	ErrUnknownImage = errors.New("the image is of no known family")
)

// Failures returns the parts of err that say that something could not be read, or has not been yet. It is nil if none does.
func Failures(err error) error {
	var failures []error
	for _, part := range problem.Split(err) {
		_, failed := errors.AsType[*problem.Problem](part.Err)
		_, pending := errors.AsType[*problem.NotFetched](part.Err)
		if failed || pending || errors.Is(part.Err, problem.ErrNotAllowed) {
			failures = append(failures, &part)
		}
	}
	return errors.Join(failures...)
}
