// Package demo holds the made-up estate that `driftwatch demo` judges.
//
// It is a saved inventory, which `make generate` writes by scanning the AWS fake, so the demo runs the real checks.
package demo

import _ "embed"

// Estate is a saved inventory. `make generate` writes it anew, by scanning the tests' AWS fake.
//
//go:embed estate.json
var Estate []byte
