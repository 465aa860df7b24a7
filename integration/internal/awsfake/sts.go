package awsfake

import (
	"path"
	"strings"
	"time"
)

func init() {
	register(service{name: "sts", protocol: query, global: true, ops: operations{
		"GetCallerIdentity": func(c *call) (doc, *apiError) {
			return doc{"Account": c.account, "Arn": c.callerARN(), "UserId": "AIDAFAKE"}, nil
		},
		"AssumeRole": assumeRole,
	}})
}

func (c *call) callerARN() string { return c.f.principal(c.identity) }

func (f *Fake) principal(who identity) string {
	if who.role == "" {
		return f.arn("iam", "", who.account, "user/tester")
	}
	return f.arn("sts", "", who.account, "assumed-role/"+who.role+"/"+who.session)
}

func assumeRole(c *call) (doc, *apiError) {
	arn := strings.SplitN(c.get("RoleArn"), ":", 6)
	if len(arn) != 6 || !strings.HasPrefix(arn[5], "role/") {
		return nil, badRequest("ValidationError", "%s is invalid", c.get("RoleArn"))
	}
	// A service-managed StackSet puts no role into the management account.
	a := c.f.account(arn[4])
	if a == nil || a.ID == Hub || a.State != "ACTIVE" || arn[1] != c.f.partition || a.ExternalID != "" && a.ExternalID != c.get("ExternalId") {
		return nil, &apiError{403, "AccessDenied", "User: " + c.callerARN() + " is not authorized to perform: sts:AssumeRole on resource: " + c.get("RoleArn")}
	}
	who := identity{a.ID, path.Base(arn[5]), c.get("RoleSessionName")}
	key := "FAKE" + a.ID + digest(who.role, who.session)[:8]
	c.f.keys[key] = who
	return doc{
		"Credentials":     doc{"AccessKeyId": key, "SecretAccessKey": "made-up", "SessionToken": "made-up", "Expiration": time.Now().Add(time.Hour)},
		"AssumedRoleUser": doc{"Arn": c.f.principal(who), "AssumedRoleId": "AROAFAKE:" + who.session},
	}, nil
}
