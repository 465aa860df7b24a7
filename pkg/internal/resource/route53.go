package resource

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
)

// route53ZoneType is read only to date the provider that wrote a state.
var route53ZoneType = &Type{
	Name: "aws_route53_zone",
	Attributes: Schema{
		"name":   cty.String,
		"vpc_id": cty.String,
	},
}

// route53RecordType is read only to say which validation records go when a certificate is replaced.
var route53RecordType = &Type{
	Name:       "aws_route53_record",
	Attributes: Schema{"name": cty.String},
	Useful:     isValidationRecord,
}

// isValidationRecord goes by the underscore with which ACM starts the name of each.
func isValidationRecord(record *declared.Attributes) bool {
	return strings.HasPrefix(record.Text("name"), "_")
}
