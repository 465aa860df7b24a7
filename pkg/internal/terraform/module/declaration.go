package module

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// certificateType is the one type whose arguments are evaluated.
const certificateType = "aws_acm_certificate"

const (
	alternativeNames = "subject_alternative_names"
	certificateBody  = "certificate_body"
)

var certificateArguments = []string{
	"domain_name",
	alternativeNames,
	"validation_method",
	"key_algorithm",
	"certificate_authority_arn",
	certificateBody,
}

// evaluateCertificate returns the arguments of one instance of a certificate, and why each that is unknown is so.
func (s *scope) evaluateCertificate(b *block, own instance) (*declared.Attributes, map[string]string) {
	values := declared.Values{}
	why := map[string]string{}
	for _, name := range certificateArguments {
		if b.arguments[name] == nil {
			continue
		}
		r := s.certificateArgument(b.arguments[name], own)
		if r.value.IsNull() {
			continue
		}
		values[name] = r.value
		if !r.value.IsWhollyKnown() {
			why[name] = r.why
		}
	}
	arguments := resource.Reduce(certificateType, values)
	if arguments.Has(resource.IsImported) {
		arguments.Values[resource.IsImported] = declared.Unknown
	}
	if len(why) == 0 {
		return arguments, nil
	}
	return arguments, why
}

func (s *scope) certificateArgument(a *hcl.Attribute, own instance) result {
	wanted := cty.String
	if a.Name == alternativeNames {
		wanted = cty.List(cty.String)
	}
	r := s.evaluate(a.Expr, own)
	converted, err := convert.Convert(r.value, wanted)
	if err != nil {
		return unknown(a.Range, "the value is not a "+wanted.FriendlyName())
	}
	if a.Name == certificateBody && !converted.IsNull() {
		return unknown(a.Range, "a certificate's body is not kept")
	}
	r.value = converted
	return r
}

// declaration returns what a resource's block says without evaluation.
func (b *block) declaration() *declared.Declaration {
	return &declared.Declaration{
		File:                b.where.Filename,
		Line:                b.where.Start.Line,
		IgnoreChanges:       ignoredPaths(b.lifecycle["ignore_changes"]),
		CreateBeforeDestroy: isTrue(b.lifecycle["create_before_destroy"]),
		PreventDestroy:      isTrue(b.lifecycle["prevent_destroy"]),
	}
}

func ignoredPaths(ignoreChanges *hcl.Attribute) []string {
	if ignoreChanges == nil {
		return nil
	}
	if hcl.ExprAsKeyword(ignoreChanges.Expr) == "all" {
		return []string{"all"}
	}
	var paths []string
	items, _ := hcl.ExprList(ignoreChanges.Expr)
	for _, item := range items {
		steps, diags := hcl.AbsTraversalForExpr(item)
		if diags.HasErrors() { // the quoted form of Terraform 0.11
			quoted := constantText(&hcl.Attribute{Expr: item})
			if quoted == "*" {
				return []string{"all"}
			}
			steps, diags = hclsyntax.ParseTraversalAbs([]byte(quoted), "", hcl.InitialPos)
		}
		if !diags.HasErrors() {
			paths = append(paths, pathText(steps))
		}
	}
	return paths
}
