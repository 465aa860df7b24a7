package addon

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// rewrite is a new configuration, checked against the schema and Kubernetes' rules, and what it changes.
type rewrite struct {
	document json.RawMessage
	changes  []string
}

func (r rewrite) String() string { return strings.Join(r.changes, ", and ") }

// notConfigurable is the error for a workload whose tolerations this version has no key for.
type notConfigurable struct{ workload workload }

func (e notConfigurable) Error() string {
	return "this version has no key for the tolerations of " + e.workload.name
}

func taintsOf(all []block) []taint.Taint {
	var taints []taint.Taint
	for _, b := range all {
		for _, taint := range b.taints {
			if !slices.Contains(taints, taint) {
				taints = append(taints, taint)
			}
		}
	}
	return taints
}

// rewriteFor returns doc with its tolerations repaired, and with those that lift each block. All else stays as it is.
func rewriteFor(schema *schema, specs []spec, doc addonconfig.Document, lift []block) (rewrite, error) {
	doc, changes, err := repair(schema, specs, doc)
	if err != nil {
		return rewrite{}, err
	}
	for _, w := range resolve(specs, doc) {
		own := slices.DeleteFunc(slices.Clone(lift), func(b block) bool { return b.workload.name != w.name })
		if len(own) == 0 {
			continue
		}
		if valueAt(doc, w.path()) == nil && !w.inherits {
			w.base = own[0].workload.base // which may be the cluster's own word on the defaults
		}
		needed := blocking(slices.Concat(w.base, w.alwaysAdded), taintsOf(own))
		if len(needed) == 0 {
			continue
		}
		if !slices.Contains(schema.sections, w.section) {
			return rewrite{}, notConfigurable{w}
		}
		// The new ones go first: eviction goes by the first match, which must not be one that times out.
		doc = with(doc, w.path(), asDocument(slices.Concat(narrowest(needed), w.base)))
		changes = append(changes, "adds a toleration for "+listTaints(needed)+" under `"+w.path()+"`")
	}
	return checked(schema, doc, changes)
}

// repair mends each list that Kubernetes would refuse, and moves each that is under the wrong key to the Deployments.
func repair(schema *schema, specs []spec, doc addonconfig.Document) (addonconfig.Document, []string, error) {
	var changes []string
	for _, section := range sectionsIn(doc, "") {
		path := join(section, "tolerations")
		list := readTolerations(valueAt(doc, path), path)
		if list.faults != nil {
			changes = append(changes, "repairs "+path)
			if dropped := len(decode[[]json.RawMessage](valueAt(doc, path))) - len(list.repaired); dropped > 0 {
				changes[len(changes)-1] += fmt.Sprintf(" (dropping %d that cannot be mended)", dropped)
			}
			doc = with(doc, path, asDocument(list.repaired))
		}
		if !schema.refuses(section) {
			continue
		}
		doc = with(doc, path, nil)
		workloads := resolve(specs, doc)
		if deployments := slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool { return w.daemonSet }); len(deployments) > 0 {
			workloads = deployments
		}
		for _, w := range workloads {
			if !slices.Contains(schema.sections, w.section) {
				return nil, nil, notConfigurable{w}
			}
			doc, changes = with(doc, w.path(), asDocument(slices.Concat(list.repaired, w.base))), append(changes, "moves "+path+" to "+w.path())
		}
	}
	return doc, changes, nil
}

func checked(schema *schema, doc addonconfig.Document, changes []string) (rewrite, error) {
	for _, section := range sectionsIn(doc, "") {
		path := join(section, "tolerations")
		if faults := readTolerations(valueAt(doc, path), path).faults; faults != nil {
			return rewrite{}, errors.New("Kubernetes would refuse it: " + strings.TrimSuffix(faults[0], "."))
		}
	}
	if doc == nil {
		doc = addonconfig.Document{}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(doc); err != nil {
		return rewrite{}, err
	}
	document := json.RawMessage(strings.TrimSpace(text.String()))
	if err := schema.validate(document); err != nil {
		return rewrite{}, fmt.Errorf("the add-on's schema would refuse it: %w", err)
	}
	return rewrite{document, changes}, nil
}

// Configure returns the checked configuration with which every workload of an add-on version runs on nodes with
// these taints, and a sentence on what it changes. existing is the configuration so far, as JSON or YAML.
func Configure(r inventory.Reader, name, version, existing string, taints []taint.Taint) (document, changes string, err error) {
	doc, readable := addonconfig.Parse(existing).Whole()
	if !readable {
		return "", "", errUnparsable
	}
	schema, err := loadSchema(r, name, version)
	if err != nil {
		return "", "", err
	}
	specs, err := specsOf(r, name, version)
	if err != nil {
		return "", "", err
	}
	var lift []block
	for _, w := range resolve(specs, doc) {
		if needed := blocking(w.effective, taints); needed != nil {
			lift = append(lift, block{workload: w, taints: needed})
		}
	}
	result, err := rewriteFor(schema, specs, doc, lift)
	if len(result.changes) == 0 {
		return string(result.document), "The add-on tolerates these taints as it is.", err
	}
	return string(result.document), strings.Join(append([]string{"This " + result.String() + "."}, layout(schema, resolve(specs, doc))...), " "), err
}

// layout explains where this version wants tolerations, when that is not simply at the top.
func layout(schema *schema, workloads []workload) []string {
	var notes []string
	if len(schema.sections) > 0 && schema.sections[0] != "" {
		notes = append(notes, "EKS refuses `tolerations` at the top for this add-on: they go under `"+strings.Join(schema.sections, "` and `")+"`.")
	}
	for _, w := range workloads {
		if w.switchedOn {
			notes = append(notes, "`"+w.section+"` needs nothing while `"+join(w.section, "tolerateAllTaints")+"` is on.")
		}
	}
	return notes
}
