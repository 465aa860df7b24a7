// Package terraform reads the states and plans of Terraform and OpenTofu, and keeps only the attributes that checks use.
package terraform

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// Read reads a state or a plan, which it tells apart by content. Its errors are *problem.Problem, unless r itself fails.
func Read(r io.Reader) (*declared.Source, error) {
	source, _, err := ReadWithInstances(r, nil)
	return source, err
}

// ReadWithInstances is Read that also returns, from a state, the whole instances of each type that keep reports.
func ReadWithInstances(r io.Reader, keep func(resourceType string) bool) (*declared.Source, []Instance, error) {
	text, err := open(r, MaxSize)
	if err != nil {
		return nil, nil, err
	}
	d := &document{stream: newStream(text), wantsInstances: keep, seen: map[string]bool{}}
	if err := d.read(); err != nil {
		return nil, nil, d.explain(err)
	}
	d.source.Resources = d.kept.resources
	if d.source.Kind == declared.Plan {
		d.addPriorData()
		return &d.source, nil, nil
	}
	return &d.source, d.kept.instances, nil
}

// document is one file being read. Keys come in any order, so what kind of file it is gets settled at the end.
type document struct {
	stream
	wantsInstances func(resourceType string) bool
	source         declared.Source
	kept           contents
	priorData      contents

	// seen holds the top-level keys met so far that Terraform writes, and foreign says that another was met.
	seen          map[string]bool
	foreign       bool
	version       json.Number
	formatVersion string
	timestamp     string
	variables     rootVariables
	errored       bool
}

func (d *document) read() error {
	first, err := d.Token()
	if _, failed := errors.AsType[readFailure](err); failed {
		return err
	}
	if first != json.Delim('{') {
		return ErrNotTerraform
	}
	if err := d.members(d.topLevel); err != nil {
		return err
	}
	if err := d.classify(); err != nil {
		return err
	}
	_, err = d.Token()
	if _, failed := errors.AsType[readFailure](err); failed {
		return err
	}
	if !errors.Is(err, io.EOF) {
		return errTrailing
	}
	return nil
}

func (d *document) topLevel(key string) error {
	read := d.skip
	switch key {
	case "version":
		return d.readVersion()
	case "encryption_version":
		var version string
		if err := d.Decode(&version); err != nil || version == "" {
			return err
		}
		return errEncrypted
	case "format_version":
		read = func() error { return d.Decode(&d.formatVersion) }
	case "timestamp":
		read = func() error { return d.Decode(&d.timestamp) }
	case "errored":
		read = func() error { return d.Decode(&d.errored) }
	case "resources":
		read = func() error { return d.array(d.readResourceV4) }
	case "modules":
		read = func() error { return d.array(d.readModuleV3) }
	case "check_results", "checks":
		read = func() error { return d.array(d.check) }
	case "values":
		read = d.readShownState
	case "prior_state":
		read = d.readPriorState
	case "resource_changes":
		read = func() error { return d.array(d.readResourceChange) }
	case "configuration":
		read = d.readConfiguration
	case "variables":
		read = func() error { return d.Decode(&d.variables.values) }
	case "terraform_version", "serial", "lineage", "backend", "outputs", "planned_values", "applyable", "complete", "encrypted_data":
	default:
		d.foreign = true
		return d.skip()
	}
	d.seen[key] = true
	return read()
}

func (d *document) readVersion() error {
	token, err := d.Token()
	if err != nil {
		return err
	}
	number, ok := token.(json.Number)
	if !ok {
		d.foreign = true
		return errShape
	}
	d.version = number
	// Another version's layout would only be called malformed.
	if d.unsupported() && d.signed() {
		return errStateVersion
	}
	return nil
}

func (d *document) unsupported() bool {
	return d.version != "" && d.version != "3" && d.version != "4"
}

func (d *document) saw(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return d.seen[key] })
}

// signed reports whether a key was met that hardly anything but Terraform writes.
func (d *document) signed() bool {
	return d.saw("terraform_version", "lineage", "planned_values", "resource_changes", "prior_state", "check_results") ||
		(d.version != "" && d.saw("serial"))
}

func (d *document) classify() error {
	isPlan := d.saw("planned_values", "resource_changes", "prior_state") || (d.saw("format_version") && d.saw("configuration") && d.signed())
	switch {
	case isPlan:
		d.source.Kind = declared.Plan
		// A time that does not parse is a time not known.
		d.source.PlannedAt, _ = time.Parse(time.RFC3339, d.timestamp)
		d.source.Inputs = d.variables.inputs()
		if d.errored {
			d.source.Unevaluated = []declared.Unevaluated{{Why: "the plan ended in an error, so it may leave resources out"}}
		}
	case d.version != "" && (d.signed() || (!d.foreign && d.saw("resources", "modules", "backend"))):
		if d.unsupported() {
			return errStateVersion
		}
		d.source.Kind, d.source.StateVersion = declared.State, 4
		if d.version == "3" {
			d.source.StateVersion = 3
		}
		return nil
	case d.formatVersion != "" && (!d.foreign || (d.signed() && d.saw("values"))):
		d.source.Kind = declared.State
	case d.saw("encrypted_data") && d.signed():
		return errEncrypted
	case d.signed() && d.saw("resources", "modules", "values"):
		return errNoVersion
	default:
		return ErrNotTerraform
	}
	if major, _, _ := strings.Cut(d.formatVersion, "."); major != "" && major != "0" && major != "1" {
		return errFormatVersion
	}
	return nil
}

// explain replaces the decoder's errors, which quote content. Callers may ignore ErrNotTerraform,
// so a broken file gets it only when it gave no sign of being Terraform's.
func (d *document) explain(err error) error {
	if failed, ok := errors.AsType[readFailure](err); ok {
		return failed.cause
	}
	if problem, ok := errors.AsType[*problem.Problem](err); ok {
		return problem
	}
	cut := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	begun := d.signed() || (!d.foreign && (cut || d.version != "" || len(d.seen) > 0))
	switch {
	case !begun:
		return ErrNotTerraform
	case cut:
		return errTruncated
	case d.unsupported():
		return errStateVersion
	}
	return errMalformed
}
