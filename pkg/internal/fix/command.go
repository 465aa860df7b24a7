package fix

import (
	"regexp"
	"slices"
	"strings"
)

// Command is a program and its arguments, unquoted.
type Command []string

// AWS is an AWS CLI command in a region.
func AWS(region string, words ...string) Command {
	return slices.Concat(Command{"aws"}, words, Command{"--region", region})
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// String writes the command for a POSIX shell, quoting the words that need it.
func (c Command) String() string {
	quoted := slices.Clone(c)
	for i, word := range c {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
