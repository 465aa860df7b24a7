package inventory

import (
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
)

// SourceKind says what a Terraform source is.
type SourceKind string

// The kinds of source. The output of `show -json` for a state is a state.
const (
	SourceState  SourceKind = "state"
	SourcePlan   SourceKind = "plan"
	SourceFolder SourceKind = "folder"
)

// Source is a Terraform source, reduced to the resources and attributes that checks use.
type Source struct {
	// Location is the path or S3 URL. StateLocation is where a folder's state was read from.
	Location      string     `json:"location"`
	StateLocation string     `json:"state_location,omitempty"`
	Kind          SourceKind `json:"kind,omitempty"`
	// Ignored is set for an object under an S3 prefix that is plainly no Terraform file.
	Ignored bool `json:"ignored,omitempty"`
	// Problem says why the source could not be read.
	Problem *Problem `json:"problem,omitempty"`

	// PlannedAt is when a plan was made, where that is known.
	PlannedAt time.Time `json:"planned_at,omitzero"`
	// StateVersion is the format of a raw state, 3 or 4.
	StateVersion int `json:"state_version,omitempty"`
	// Locked gives the exact version of the providers "aws" and "kubernetes", from a folder's lock file.
	Locked map[string]string `json:"locked,omitempty"`
	// AWSConstraint is the version constraint that a plan's configuration puts on the AWS provider.
	AWSConstraint string `json:"aws_constraint,omitempty"`
	// HasTagsAll is set when any aws_* resource, kept or not, has the attribute tags_all, which dates the provider.
	HasTagsAll bool `json:"has_tags_all,omitempty"`

	// Inputs holds the root module's variables. One that no rule names, or that is sensitive, is Unknown.
	Inputs Document `json:"inputs,omitempty"`

	Resources        []*Resource       `json:"resources,omitempty"`
	FailedConditions []FailedCondition `json:"failed_conditions,omitempty"`
	// Unevaluated lists the parts of a folder or plan whose resources could not even be named.
	Unevaluated []Unevaluated `json:"unevaluated,omitempty"`
}

// Resource is one instance of a Terraform resource. Deposed objects are left out.
type Resource struct {
	// Address is as Terraform writes it, such as module.a["x"].data.kubernetes_pod.b[0].
	Address string `json:"address"`
	Type    string `json:"type"`
	Data    bool   `json:"data,omitempty"`
	Tainted bool   `json:"tainted,omitempty"`
	// CreateBeforeDestroy comes from the state, or from the order of a plan's actions.
	CreateBeforeDestroy bool `json:"create_before_destroy,omitempty"`

	// State is what the state holds or, in a plan, what was there before it. It is nil for a resource yet to be made.
	State *Attributes `json:"state,omitempty"`
	// Change is set in a plan, and Declared in a folder.
	Change   *Change      `json:"change,omitempty"`
	Declared *Declaration `json:"declared,omitempty"`
}

// Change is what a plan does to a resource.
type Change struct {
	Actions []string `json:"actions"`
	Reason  string   `json:"reason,omitempty"`
	// ReplacedBy holds the first step of each of the plan's replace_paths. Plans before Terraform 0.15.3 have none.
	ReplacedBy []string `json:"replaced_by,omitempty"`
	// After is nil for a resource that the plan deletes or forgets.
	After *Attributes `json:"after,omitempty"`
}

// Replaces reports whether the change deletes the resource and makes it anew.
func (c *Change) Replaces() bool {
	return slices.Contains(c.Actions, "delete") && slices.Contains(c.Actions, "create")
}

// Declaration is what a folder's configuration says of a resource.
type Declaration struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// IgnoreChanges holds the paths of ignore_changes, such as tags or scaling_config[0].min_size, or "all".
	IgnoreChanges       []string `json:"ignore_changes,omitempty"`
	CreateBeforeDestroy bool     `json:"create_before_destroy,omitempty"`
	PreventDestroy      bool     `json:"prevent_destroy,omitempty"`
	// Arguments holds the evaluated arguments of a certificate. One that is omitted or null has no key.
	Arguments *Attributes `json:"arguments,omitempty"`
	// Why says, for each argument that is Unknown in whole or in part, what could not be evaluated.
	Why map[string]string `json:"why,omitempty"`
}

// FailedCondition is a precondition, postcondition, validation or check that Terraform recorded as failed.
type FailedCondition struct {
	Address  string   `json:"address"`
	Messages []string `json:"messages,omitempty"`
}

// Unevaluated is a module that is not installed, or a block whose count or for_each is not known.
// With no address it is every resource of its type: the state is missing, or the plan ended early.
type Unevaluated struct {
	Address string `json:"address"`
	// Type is the resource's type. It is empty for a module, which may hold anything.
	Type string `json:"type,omitempty"`
	Why  string `json:"why"`
}

// ARN returns the ARN that the state holds for the resource, or "".
func (r *Resource) ARN() string { return r.State.Text("arn") }

// Locate returns where a resource lives. It reports false for one with no ARN.
// An ARN that lacks the account, as a template's may, takes it from the source's other ARNs if they all agree.
func (s *Source) Locate(r *Resource) (arn.ARN, bool) {
	where, err := arn.Parse(r.ARN())
	if err != nil || where.AccountID != "" {
		return where, err == nil
	}
	for _, other := range s.Resources {
		if sibling, err := arn.Parse(other.ARN()); err == nil && sibling.AccountID != "" {
			if where.AccountID != "" && where.AccountID != sibling.AccountID {
				return where, false
			}
			where.AccountID = sibling.AccountID
		}
	}
	return where, where.AccountID != ""
}
