package addon

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// workload is a Deployment or DaemonSet of an add-on, as its configuration makes it.
type workload struct {
	spec
	// effective is what its pods tolerate, and base the list that a fix must keep.
	effective, base tolerations
	// alwaysAdded is what the chart adds to whichever list it is given.
	alwaysAdded tolerations
	// switchedOn is set while tolerateAllTaints makes its list count for nothing.
	switchedOn bool
	selector   map[string]string
	affinity   *corev1.Affinity
	// unscheduled holds the scheduler's own words, where the cluster could be read.
	unscheduled []string
}

// compareVersions orders add-on versions such as v1.9.3-eksbuild.14 by their numbers.
func compareVersions(a, b string) int {
	numbers := func(version string) (all []int) {
		for digits := range strings.FieldsFuncSeq(version, func(r rune) bool { return r < '0' || r > '9' }) {
			n, _ := strconv.Atoi(digits)
			all = append(all, n)
		}
		return all
	}
	return slices.Compare(numbers(a), numbers(b))
}

// specsOf returns the workloads of an add-on version: from the table or, for a stranger, one for each list in its schema.
func specsOf(r inventory.Reader, name, version string) ([]spec, error) {
	if entry, ok := known[name]; ok {
		return slices.DeleteFunc(slices.Clone(entry.workloads), func(s spec) bool {
			return s.from != "" && compareVersions(version, s.from) < 0 || s.before != "" && compareVersions(version, s.before) >= 0
		}), nil
	}
	s, err := loadSchema(r, name, version)
	if err != nil {
		return nil, err
	}
	sections := s.sections
	if len(sections) == 0 {
		sections = []string{""}
	}
	specs := make([]spec, len(sections))
	for i, section := range sections {
		specs[i] = spec{name: cmp.Or(section, name), section: section, unsure: true, enabledBy: join(section, "enabled")}
		if list := s.at(join(section, "tolerations")); list != nil && list.Default != nil {
			specs[i].defaults = readTolerations(*list.Default, "").repaired
		}
	}
	return specs, nil
}

// resolve applies a configuration to an add-on's workloads, and leaves out those that it turns off.
func resolve(specs []spec, doc addonconfig.Document) []workload {
	var workloads []workload
	for _, s := range specs {
		if s.enabledBy != "" && valueAt(doc, s.enabledBy) == false {
			continue
		}
		setting := func(key string) any {
			if value := valueAt(doc, join(s.section, key)); value != nil || !s.inherits {
				return value
			}
			return doc[key]
		}
		w := workload{
			spec: s, effective: s.defaults, base: s.defaults,
			selector: decode[map[string]string](setting("nodeSelector")), affinity: decode[*corev1.Affinity](setting("affinity")),
		}
		if list := setting("tolerations"); list != nil {
			read := readTolerations(list, "")
			w.effective, w.base, w.unsure = read.valid, read.repaired, false
		}
		if setting("defaultTolerations") != false {
			w.effective, w.alwaysAdded = slices.Concat(w.effective, s.fixed), s.fixed
		}
		all, isSet := setting("tolerateAllTaints").(bool)
		if w.switchedOn = all || !isSet && s.toleratesAll; w.switchedOn {
			w.effective = everything
		}
		if kind := setting("kind"); kind != nil {
			w.daemonSet = kind == "DaemonSet"
		}
		workloads = append(workloads, w)
	}
	return workloads
}

// seenAs replaces what was worked out from the configuration with what the cluster shows.
func (w *workload) seenAs(live resource.KubeWorkload, doc addonconfig.Document) {
	w.effective = decode[tolerations](live.Scheduling["tolerations"])
	w.selector, w.affinity = decode[map[string]string](live.Scheduling["nodeSelector"]), decode[*corev1.Affinity](live.Scheduling["affinity"])
	w.daemonSet, w.unscheduled, w.unsure, w.notOn = live.DaemonSet, live.Unscheduled, false, nil
	if valueAt(doc, w.path()) == nil && w.fixed == nil {
		w.base = w.effective // the true defaults
	}
}

// path is where the workload's tolerations go in the configuration.
func (w workload) path() string { return join(w.section, "tolerations") }

func (w workload) toleratesEverything() bool {
	return len(w.effective) > 0 && w.effective[0] == everything[0]
}

func (w workload) String() string {
	if w.daemonSet {
		return "DaemonSet " + w.name
	}
	return w.name
}
