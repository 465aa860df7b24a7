package config

import "github.com/hashicorp/hcl/v2"

// Variable, Rule and Condition are kept as written. Package rule checks and runs them.

// Variable is a value that rules can use, and that --var can set.
type Variable struct {
	Name        string         `hcl:"name,label"`
	Type        *hcl.Attribute `hcl:"type,optional"`
	Default     *hcl.Attribute `hcl:"default,optional"`
	Description string         `hcl:"description,optional"`
	Validations []Condition    `hcl:"validation,block"`
	Range       hcl.Range      `hcl:",def_range"`
}

// Rule holds each resource of a type to conditions, or a root module's input variable to validations.
type Rule struct {
	Name        string `hcl:"name,label"`
	Resource    string `hcl:"resource,optional"`
	Variable    string `hcl:"variable,optional"`
	Severity    string `hcl:"severity,optional"`
	Description string `hcl:"description,optional"`
	// Control is the Security Hub control that the rule stands for.
	Control        string         `hcl:"control,optional"`
	Fix            *hcl.Attribute `hcl:"fix,optional"`
	When           *hcl.Attribute `hcl:"when,optional"`
	Preconditions  []Condition    `hcl:"precondition,block"`
	Postconditions []Condition    `hcl:"postcondition,block"`
	Validations    []Condition    `hcl:"validation,block"`
	Range          hcl.Range      `hcl:",def_range"`
}

// Condition is as in Terraform.
type Condition struct {
	Condition *hcl.Attribute `hcl:"condition"`
	Message   *hcl.Attribute `hcl:"error_message"`
	Range     hcl.Range      `hcl:",def_range"`
}
