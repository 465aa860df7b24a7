package userdata

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// variable stands in a text for whatever is only known on the node.
const variable = "$"

var kubeletFlag = regexp.MustCompile(`--(register-with-taints|node-labels)(?:=|\s+)["']?([^\s"']*)`)

// kubeletFlags takes the taints and labels from kubelet arguments.
func kubeletFlags(join *Join, arguments string) {
	for _, match := range kubeletFlag.FindAllStringSubmatch(arguments, -1) {
		if match[1] == "node-labels" {
			addLabels(join, match[2])
		} else {
			addTaints(join, match[2])
		}
	}
}

// addTaints reads a list separated by commas. Only what has the form of a taint is kept.
func addTaints(join *Join, list string) {
	for text := range strings.SplitSeq(list, ",") {
		parsed, err := taint.Parse(text)
		switch {
		case text == "":
		case err != nil:
			join.HiddenTaints = true
		case !slices.Contains(join.Taints, parsed):
			join.Taints = append(join.Taints, parsed)
		}
	}
}

func addLabels(join *Join, list string) {
	for text := range strings.SplitSeq(list, ",") {
		key, value, _ := strings.Cut(text, "=")
		if len(content.IsLabelKey(key))+len(content.IsLabelValue(value)) > 0 {
			continue
		}
		if join.Labels == nil {
			join.Labels = map[string]string{}
		}
		join.Labels[key] = value
	}
}
