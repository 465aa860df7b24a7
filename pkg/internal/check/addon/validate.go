package addon

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// tolerationList is a list of tolerations as a user wrote it. Add-on schemas accept nearly anything here, and the API
// server does not. Its rules are repeated in this file, since k8s.io/kubernetes cannot be imported.
type tolerationList struct {
	// valid holds the entries that Kubernetes accepts as they are.
	valid []corev1.Toleration
	// repaired holds every entry that can be saved, each as it was most narrowly meant. dropped counts the others.
	repaired []corev1.Toleration
	dropped  int
	faults   []fault
}

// fault is one of Kubernetes' rules that a list of tolerations breaks.
type fault struct {
	// index is that of the entry, or wholeList.
	index int
	// rule says what is wrong without a word of the configuration. quoted says the same with the word, if it may be shown.
	rule, quoted string
}

const wholeList = -1

func (f fault) describe(path string) string {
	if f.index == wholeList {
		return path + " must be a list"
	}
	return fmt.Sprintf("%s[%d]: %s", path, f.index, f.quoted)
}

func readTolerations(value any) tolerationList {
	var list tolerationList
	entries, isList := value.([]any)
	if !isList {
		list.faults = []fault{{index: wholeList, rule: "the value must be a list"}}
		entries = []any{value}
	}
	for i, raw := range entries {
		e := entry{index: i}
		e.read(raw)
		list.faults = append(list.faults, e.faults...)
		if e.beyondRepair {
			list.dropped++
			continue
		}
		list.repaired = append(list.repaired, e.Toleration)
		if isList && len(e.faults) == 0 {
			list.valid = append(list.valid, e.Toleration)
		}
	}
	return list
}

// entry is one toleration while it is read and repaired.
type entry struct {
	corev1.Toleration
	index        int
	faults       []fault
	beyondRepair bool
}

func (e *entry) fail(rule string) {
	e.faults = append(e.faults, fault{index: e.index, rule: rule, quoted: rule})
}

// misspeltWord matches what may be a try at one of Kubernetes' own words. Any other text is never quoted.
var misspeltWord = regexp.MustCompile(`^[A-Za-z_]{1,20}$`)

// failOnWord records that a field holds a word that Kubernetes does not know.
func (e *entry) failOnWord(field, word, complaint string) {
	e.fail(field + " " + complaint)
	if misspeltWord.MatchString(word) {
		e.faults[len(e.faults)-1].quoted = fmt.Sprintf("%s %q %s", field, word, complaint)
	}
}

func (e *entry) read(raw any) {
	object, isObject := raw.(addonconfig.Document)
	if !isObject {
		e.fail("an entry must be an object")
		e.beyondRepair = true
		return
	}
	fields := e.readFields(object)
	e.Key = fields["key"]
	e.Value = fields["value"]
	e.readEffect(fields["effect"])
	e.readOperator(fields["operator"])
	if seconds, isTimed := fields["tolerationSeconds"]; isTimed {
		e.readSeconds(seconds)
	}
	if rule := e.keyAndValueFault(); rule != "" {
		e.fail(rule)
		e.beyondRepair = true
	}
}

var (
	fieldNames = []string{"key", "operator", "value", "effect", "tolerationSeconds"}
	operators  = []corev1.TolerationOperator{corev1.TolerationOpExists, corev1.TolerationOpEqual}
	effects    = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
)

// meant returns the name that text stands for, whatever its case and underscores, or "".
func meant[Name ~string](text string, names []Name) Name {
	for _, name := range names {
		if strings.EqualFold(strings.ReplaceAll(text, "_", ""), string(name)) {
			return name
		}
	}
	return ""
}

// readFields returns an entry's fields as text, under their proper names.
func (e *entry) readFields(object addonconfig.Document) map[string]string {
	fields := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := meant(key, fieldNames)
		if name != key {
			e.failOnWord("field", key, "is not one that a toleration has")
		}
		if name == "" || object[key] == nil {
			continue
		}
		fields[name] = fmt.Sprint(object[key])
		_, isText := object[key].(string)
		wantsNumber := name == "tolerationSeconds"
		if wantsNumber && isText {
			e.fail(name + " must be a number")
		}
		if !wantsNumber && !isText {
			e.fail(name + " must be a string, in quotes")
		}
	}
	return fields
}

func (e *entry) readEffect(text string) {
	e.Effect = meant(text, effects)
	if string(e.Effect) != text {
		e.failOnWord("effect", text, "is not NoSchedule, PreferNoSchedule or NoExecute")
		e.beyondRepair = e.Effect == "" // with no effect it would tolerate them all
	}
}

func (e *entry) readOperator(text string) {
	e.Operator = meant(text, operators)
	if string(e.Operator) != text {
		e.failOnWord("operator", text, "is not Exists or Equal")
		if e.Operator == "" && e.Value == "" && e.Key != "" {
			e.Operator = corev1.TolerationOpExists
		}
		if e.Effect == "" {
			e.Effect = meant(text, effects) // the commonest slip is an effect in the operator's place
		}
	}
	if e.Operator == corev1.TolerationOpExists && e.Value != "" {
		e.fail("operator Exists takes no value, but has one")
		e.Operator = corev1.TolerationOpEqual
	}
}

func (e *entry) readSeconds(text string) {
	seconds, err := strconv.ParseInt(text, 10, 64)
	isNoExecute := e.Effect == corev1.TaintEffectNoExecute
	if err != nil || !isNoExecute {
		e.fail("tolerationSeconds needs a whole number and the effect NoExecute")
	}
	if err == nil && (isNoExecute || e.Effect == "") {
		e.TolerationSeconds = &seconds
		e.Effect = corev1.TaintEffectNoExecute
	}
}

func (e *entry) keyAndValueFault() string {
	switch {
	case e.Key == "" && e.Operator != corev1.TolerationOpExists:
		return "an empty key needs the operator Exists"
	case e.Key != "" && len(content.IsLabelKey(e.Key)) > 0:
		return "key is not one that a taint can have"
	case len(content.IsLabelValue(e.Value)) > 0:
		return "value is not one that a taint can have"
	}
	return ""
}
