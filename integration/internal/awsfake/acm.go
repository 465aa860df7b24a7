package awsfake

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Certificate is an ACM certificate. Enumerations are in ACM's spelling.
type Certificate struct {
	ARN, Domain                         string
	SANs, InUseBy                       []string
	Status, Type, FailureReason         string
	KeyAlgorithm, Origin, RootHierarchy string // what ListCertificates filters on by default
	RenewalEligibility                  string
	RenewalStatus, RenewalStatusReason  string // empty until a renewal starts
	ValidationMethod, ValidationStatus  string
	Export, Transparency                string
	Created, NotBefore, NotAfter        time.Time
	Tags                                Tags
	Vanished                            bool // listed, but gone when described
}

// Certificate adds an issued, DNS-validated certificate that is in use and has 120 days left.
func (r *Region) Certificate(domain string, sans ...string) *Certificate {
	defer r.f.lock()()
	twins := len(where(r.Certificates, func(x *Certificate) bool { return x.Domain == domain }))
	x := &Certificate{
		ARN: r.arn("acm", "certificate/"+uuid(r.Account, r.Name, domain, strconv.Itoa(twins))), Domain: domain,
		SANs: append([]string{domain}, sans...), InUseBy: []string{r.arn("elasticloadbalancing", "loadbalancer/app/web/1")},
		Status: "ISSUED", Type: "AMAZON_ISSUED", KeyAlgorithm: "RSA_2048", Origin: "AWS_MANAGED", RenewalEligibility: "ELIGIBLE",
		ValidationMethod: "DNS", ValidationStatus: "SUCCESS", Export: "DISABLED", Transparency: "ENABLED",
		Created: r.f.Days(-78), NotBefore: r.f.Days(-78), NotAfter: r.f.Days(120), Tags: Tags{},
	}
	r.Certificates = append(r.Certificates, x)
	return x
}

// Imported makes it a certificate that ACM cannot renew.
func (x *Certificate) Imported() *Certificate {
	x.Type, x.Origin, x.RenewalEligibility, x.ValidationMethod = "IMPORTED", "CUSTOMER_PROVIDED", "INELIGIBLE", ""
	return x
}

func init() {
	register(service{name: "acm", ops: operations{
		"ListCertificates":       listCertificates,
		"DescribeCertificate":    ofCertificate(func(x *Certificate) doc { return doc{"Certificate": x.detail()} }),
		"ListTagsForCertificate": ofCertificate(func(x *Certificate) doc { return doc{"Tags": tagList(x.Tags, "Key", "Value")} }),
	}})
}

func ofCertificate(reply func(*Certificate) doc) func(*call) (doc, *apiError) {
	return func(c *call) (doc, *apiError) {
		if x := find(c.here.Certificates, func(x *Certificate) bool { return x.ARN == c.get("CertificateArn") && !x.Vanished }); x != nil {
			return reply(x), nil
		}
		return nil, badRequest("ResourceNotFoundException", "Could not find certificate %s", c.get("CertificateArn"))
	}
}

func (x *Certificate) with(more doc) doc {
	out := doc{
		"CertificateArn": x.ARN, "DomainName": x.Domain, "Status": x.Status, "Type": x.Type, "KeyAlgorithm": x.KeyAlgorithm,
		"CertificateKeyPairOrigin": x.Origin, "RootHierarchyType": opt(x.RootHierarchy), "RenewalEligibility": x.RenewalEligibility,
		"CreatedAt": opt(x.Created), "NotBefore": opt(x.NotBefore), "NotAfter": opt(x.NotAfter),
	}
	maps.Copy(out, more)
	return out
}

func (x *Certificate) detail() doc {
	validations := when(x.ValidationMethod != "", each(x.SANs, func(name string) doc {
		return doc{"ResourceRecord": doc{"Name": "_token." + name + ".", "Type": "CNAME", "Value": "_answer.acm-validations.aws."},
			"DomainName": name, "ValidationMethod": x.ValidationMethod, "ValidationStatus": x.ValidationStatus}
	}))
	return x.with(doc{
		"KeyAlgorithm":            strings.Replace(x.KeyAlgorithm, "RSA_", "RSA-", 1), // unlike the list, and the SDK's enumeration
		"SubjectAlternativeNames": opt(x.SANs), "InUseBy": opt(x.InUseBy), "FailureReason": opt(x.FailureReason),
		"DomainValidationOptions": validations,
		"Options":                 doc{"CertificateTransparencyLoggingPreference": x.Transparency, "Export": x.Export},
		"RenewalSummary": when(x.RenewalStatus != "", doc{
			"RenewalStatus": x.RenewalStatus, "RenewalStatusReason": opt(x.RenewalStatusReason), "DomainValidationOptions": validations,
		}),
	})
}

func listCertificates(c *call) (doc, *apiError) {
	passes := func(filter, value string, byDefault ...string) bool {
		if asked := c.list(filter); len(asked) > 0 {
			return slices.Contains(asked, value)
		}
		return among(byDefault, value)
	}
	listed := where(c.here.Certificates, func(x *Certificate) bool {
		return passes("CertificateStatuses", x.Status) &&
			passes("Includes.keyTypes", x.KeyAlgorithm, "RSA_1024", "RSA_2048") &&
			passes("CertificateKeyPairOrigins", cmp.Or(x.Origin, "AWS_MANAGED"), "AWS_MANAGED", "CUSTOMER_PROVIDED") &&
			passes("RootHierarchyTypes", x.RootHierarchy, "")
	})
	return page(c, paging{"MaxItems", "NextToken", "NextToken", 1000, 1000}, "CertificateSummaryList", each(listed, func(x *Certificate) doc {
		return x.with(doc{
			"InUse": len(x.InUseBy) > 0, "ExportOption": x.Export, "HasAdditionalSubjectAlternativeNames": len(x.SANs) > 100,
			"SubjectAlternativeNameSummaries": opt(x.SANs[:min(100, len(x.SANs))]),
		})
	}))
}
