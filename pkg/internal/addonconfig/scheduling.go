package addonconfig

import "strings"

// IsSchedulingKey reports whether a key decides which workloads exist or where their pods may run. Such a key holds
// labels, taints and switches, which anyone who can list the cluster's pods can read.
func IsSchedulingKey(key string, value any) bool {
	switch key {
	case "tolerations":
		return true // of any type, since a wrong one is a finding
	case "nodeSelector", "affinity", "topologySpreadConstraints":
		_, isText := value.(string) // as an annotation of that name is
		return !isText
	case "tolerateAllTaints", "defaultTolerations", "enabled", "create":
		_, isSwitch := value.(bool)
		return isSwitch
	case "kind":
		return value == "DaemonSet" || value == "Deployment"
	case "computeType":
		text, _ := value.(string)
		return strings.EqualFold(text, "fargate") || strings.EqualFold(text, "ec2")
	}
	return false
}

// schedulingKeys returns the part of doc that is safe to keep, and whether anything was left out.
func schedulingKeys(doc Document) (kept Document, partial bool) {
	keep := func(key string, value any) {
		if kept == nil {
			kept = Document{}
		}
		kept[key] = value
	}
	for key, value := range doc {
		inner, isObject := value.(Document)
		switch {
		case IsSchedulingKey(key, value):
			keep(key, value)
		case isObject && len(inner) > 0:
			innerKept, innerPartial := schedulingKeys(inner)
			if innerKept != nil {
				keep(key, innerKept)
			}
			partial = partial || innerPartial
		default:
			partial = true
		}
	}
	return kept, partial
}
