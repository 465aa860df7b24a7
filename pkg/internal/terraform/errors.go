package terraform

import (
	"errors"
	"fmt"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// MaxSize is the size in bytes of the largest state or plan that is read.
const MaxSize = 512 << 20

const maxDepth = 200

var (
	// ErrNotTerraform is the error for a file that is plainly neither a state nor a plan.
	ErrNotTerraform = unreadable("this is neither a Terraform state nor a plan in JSON")
	// ErrTooLarge is the error for a file of more than MaxSize bytes.
	ErrTooLarge = unreadable(fmt.Sprintf("the file is larger than the limit of %d MB", MaxSize>>20))
	// ErrBinaryPlan is the error for a zip archive, which is how Terraform saves a plan.
	ErrBinaryPlan = unreadable("this is a zip archive, as a binary plan is: run `terraform show -json PLAN > plan.json` and give plan.json")

	errEncrypted     = unreadable("this OpenTofu state or plan is encrypted: give the output of `tofu show -json`")
	errTruncated     = unreadable("the file is truncated: it ends in the middle of its JSON")
	errMalformed     = unreadable("the file is malformed: it is not valid JSON in the layout of a state or plan")
	errNoVersion     = unreadable("the state is malformed: it has no version")
	errTrailing      = unreadable("the file has trailing data after the end of its JSON")
	errTooDeep       = unreadable(fmt.Sprintf("the file's nesting is deeper than the limit of %d levels", maxDepth))
	errStateVersion  = unreadable("unsupported state version: only versions 3 and 4 are read")
	errFormatVersion = unreadable("unsupported format_version: only versions 0.x and 1.x are read")

	errShape = errors.New("a value of the wrong type")
)

func unreadable(detail string) *problem.Problem {
	return &problem.Problem{Reason: finding.Unreadable, Detail: detail}
}

// readFailure carries an error of the input through the decoder, so that a broken download is not taken for a truncated file.
type readFailure struct{ cause error }

func (f readFailure) Error() string { return f.cause.Error() }
