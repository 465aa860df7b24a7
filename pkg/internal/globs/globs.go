// Package globs matches the patterns of flags and configuration: `*` spans anything, `/` and `:` too, and `?` one character.
package globs

import (
	"strings"

	"github.com/gobwas/glob"
)

// Set is a list of patterns. The empty set matches everything.
type Set []*glob.Pattern

// wildcards undoes the quoting of the only two characters that are special here. Brackets stay literal,
// since Terraform addresses are full of them.
var wildcards = strings.NewReplacer(`\\`, `\\`, `\*`, "*", `\?`, "?")

// New compiles patterns, passing over empty ones.
func New(patterns ...string) Set {
	var set Set
	for _, pattern := range patterns {
		if pattern != "" {
			set = append(set, glob.MustCompile(wildcards.Replace(glob.QuoteMeta(strings.ToValidUTF8(pattern, "?")))))
		}
	}
	return set
}

// Match reports whether any pattern matches any of the texts.
func (s Set) Match(texts ...string) bool {
	for _, pattern := range s {
		for _, text := range texts {
			if pattern.Match(text) {
				return true
			}
		}
	}
	return len(s) == 0
}
