package doctor

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// statement is one statement of an IAM policy.
type statement struct {
	Effect           string
	Action, Resource []string
}

var bucketInText = regexp.MustCompile(`s3://([\w.-]+)`)

// statements returns, as JSON, each statement that some roles lack, with those roles.
func (e Examination) statements() map[string][]string {
	byRole := map[string]statement{}
	for _, gap := range e.Report.Gaps {
		if action := causeOf(gap).action; action != "" {
			role, resources := e.grantFor(gap, action)
			byRole[role] = statement{"Allow", append(byRole[role].Action, action), append(byRole[role].Resource, resources...)}
		}
	}
	roles := map[string][]string{}
	for role, s := range byRole {
		text, _ := json.MarshalIndent(statement{s.Effect, distinct(s.Action), distinct(s.Resource)}, "", "  ") // strings always encode
		roles[string(text)] = append(roles[string(text)], role)
	}
	return roles
}

// grantFor says whose call was denied, and on what. States hold secrets, so their statement is kept apart, and never says "*".
func (e Examination) grantFor(gap finding.Gap, action string) (role string, resources []string) {
	bucket := bucketInText.FindStringSubmatch(gap.Source + " " + gap.Detail)
	switch {
	case strings.HasPrefix(action, "organizations:"):
		return cmp.Or(e.Config.Scope.ListingRoleARN, e.Caller), []string{"*"}
	case bucket != nil && strings.HasPrefix(action, "s3:"):
		arn := "arn:" + e.Partition + ":s3:::" + bucket[1]
		if action != "s3:ListBucket" {
			arn += "/*"
		}
		return "the role that reads " + bucket[0], []string{arn}
	case bucket != nil && gap.Account == "" && action == "kms:Decrypt":
		return "the role that reads " + bucket[0], []string{cmp.Or(keyInText.FindString(gap.Detail), "THE ARN OF THE BUCKET'S KEY")}
	case gap.Account == "" || gap.Account == e.Account:
		return e.Caller, []string{"*"}
	default:
		return gap.Account + ":role/" + e.Config.Scope.MemberRole(), []string{"*"}
	}
}

var keyInText = regexp.MustCompile(`arn:[\w-]+:kms:[\w-]+:\d{12}:key/[\w-]+`)
