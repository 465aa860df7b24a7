// Package demo holds the made-up estate that `driftwatch demo` judges.
package demo

import _ "embed"

// Estate is a saved inventory. `make generate` writes it anew, by scanning the tests' AWS fake.
//
//go:embed estate.json
var Estate []byte
