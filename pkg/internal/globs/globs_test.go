package globs

import "testing"

func TestOnlyStarAndQuestionMarkAreSpecial(t *testing.T) {
	for _, tc := range []struct {
		pattern, text string
		want          bool
	}{
		{"*nodegroup/legacy/*", "arn:aws:eks:us-east-1:1:nodegroup/legacy/app/1", true},
		{"*nodegroup/legacy/*", "arn:aws:eks:us-east-1:1:nodegroup/prod/app/1", false},
		{`module.team["red"].*`, `module.team["red"].a.b`, true},
		{"a[0]", "a0", false},
		{"a?c", "abc", true},
		{`a\*`, `a\bc`, true},
		{"{a,b}", "a", false},
		{"[", "[", true},
	} {
		if got := New(tc.pattern).Match(tc.text); got != tc.want {
			t.Errorf("%q on %q: got %v", tc.pattern, tc.text, got)
		}
	}
}
