package addon

import (
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
)

// shortNumber matches a count, a port, a percentage or a resource quantity. It is stricter than Kubernetes' own parser,
// for which a long string of digits, or 12e345, is a quantity too.
var shortNumber = regexp.MustCompile(`^\d{1,5}(\.\d{1,3})?(%|m|k|M|G|T|Ki|Mi|Gi|Ti)?$`)

// quantity is a resource quantity with no exponent, however many digits it has.
var quantity = regexp.MustCompile(`^\d*\.?\d+(m|k|[MGTP]|[KMGTP]i)?$`)

// kubernetesWords are values of Kubernetes' own enums, which schemas often leave as any string.
var kubernetesWords = []string{
	"true", "false",
	"Always", "IfNotPresent", "Never",
	"RollingUpdate", "Recreate", "OnDelete",
	"ClusterFirst", "ClusterFirstWithHostNet", "Default", "None",
	"ClusterIP", "NodePort", "LoadBalancer",
	"TCP", "UDP", "SCTP",
	"RuntimeDefault", "Unconfined",
	"IfHealthyBudget", "AlwaysAllow",
	"system-cluster-critical", "system-node-critical",
}

// settingWords are log levels and modes, in any case. Schemas leave those as any string where they go into the environment.
var settingWords = []string{"trace", "debug", "info", "warn", "warning", "error", "fatal", "strict", "standard"}

// quantityKeys are the keys under which a long string of digits is a quantity, and no account number.
var quantityKeys = []string{"cpu", "memory", "ephemeral-storage"}

// kubernetesKeys are the other fields of Kubernetes' own objects, which schemas often leave as any object.
var kubernetesKeys = []string{
	"limits", "requests",
	"type", "rollingUpdate", "maxSurge", "maxUnavailable", "minAvailable",
}

// isPlain reports whether a configuration has no free text, and so can be shared. In doubt it says no.
// A key that the user made up, such as an annotation's, is free text too.
func (s *schema) isPlain(doc addonconfig.Document) bool { return isPlainValue(doc, s.root) }

// isPlainValue takes the value's own schema, which is nil if there is none.
func isPlainValue(value any, node *jsonschema.Schema) bool {
	switch typed := value.(type) {
	case string:
		isKnownWord := slices.Contains(kubernetesWords, typed) || slices.Contains(settingWords, strings.ToLower(typed))
		return typed == "" || shortNumber.MatchString(typed) || isKnownWord || isInEnum(typed, node)
	case []any:
		items := itemsOf(node)
		return !slices.ContainsFunc(typed, func(item any) bool { return !isPlainValue(item, items) })
	case addonconfig.Document:
		return isPlainObject(typed, node)
	}
	return true // a number, a switch or null
}

func isPlainObject(object addonconfig.Document, node *jsonschema.Schema) bool {
	declared := properties(node)
	for key, value := range object {
		if addonconfig.IsSchedulingKey(key, value) || isQuantity(key, value) {
			continue
		}
		isKnownKey := declared[key] != nil || slices.Contains(kubernetesKeys, key) || slices.Contains(quantityKeys, key)
		if !isKnownKey || !isPlainValue(value, declared[key]) {
			return false
		}
	}
	return true
}

func isQuantity(key string, value any) bool {
	text, isText := value.(string)
	return isText && slices.Contains(quantityKeys, key) && quantity.MatchString(text)
}

// isInEnum reports whether the schema itself spells out a text, for this key.
func isInEnum(text string, node *jsonschema.Schema) bool {
	parts := flatten(node, maxSchemaDepth)
	for _, part := range slices.Clone(parts) {
		for _, alternative := range slices.Concat(part.AnyOf, part.OneOf) {
			parts = append(parts, flatten(alternative, maxSchemaDepth)...)
		}
	}
	return slices.ContainsFunc(parts, func(part *jsonschema.Schema) bool {
		isConstant := part.Const != nil && *part.Const == text
		return isConstant || part.Enum != nil && slices.Contains(part.Enum.Values, any(text))
	})
}
