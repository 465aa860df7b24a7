package integration

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/driftwatch/driftwatch/integration/internal/awsfake"
	"github.com/driftwatch/driftwatch/pkg/finding"
)

const certificateAddress = "aws_acm_certificate.api"

func certificateState(c *awsfake.Certificate, more object, names ...string) object {
	attributes := object{"arn": c.ARN, "domain_name": c.Domain, "subject_alternative_names": names, "status": "ISSUED", "validation_method": "DNS"}
	maps.Copy(attributes, more)
	return attributes
}

func certificateFolder(t *testing.T, c *awsfake.Certificate, provider, body string) string {
	return folderOf(t,
		"main.tf", "variable \"unset\" {}\nresource \"aws_acm_certificate\" \"api\" {\n domain_name = \"x.com\"\n"+body+"\n}\n",
		".terraform.lock.hcl", fmt.Sprintf("provider \"registry.terraform.io/hashicorp/aws\" {\n version = %q\n}\n", provider),
		"terraform.tfstate", stateOf(managed(certificateAddress, certificateState(c, nil, "a.x.com", "b.x.com"))))
}

func TestWhatEachProviderWouldDo(t *testing.T) {
	c := newAWS(t).Home().Certificate("x.com", "b.x.com", "a.x.com")
	const (
		names   = "subject_alternative_names = "
		order   = "cert-san-order high likely"
		risk    = "cert-san-order medium possible"
		repeats = "cert-replacement/domain-in-sans critical likely"
		cased   = "cert-replacement/name-case critical likely"
		changed = "cert-replacement/names-changed high likely"
		method  = "cert-replacement/other critical likely"
	)
	for body, want := range map[string][3]string{
		names + `["a.x.com", "b.x.com"]`:                               {order, "", ""},
		names + `["b.x.com", "a.x.com"]`:                               {risk, "", ""},
		names + `["b.x.com", "a.x.com", "x.com"]`:                      {repeats, repeats, ""},
		names + `["B.x.com", "a.x.com"]`:                               {cased, cased, cased},
		names + "[]\nlifecycle { create_before_destroy = true }":       {changed, changed, changed},
		names + "[var.unset]\nlifecycle { ignore_changes = all }":      {},
		`validation_method = "EMAIL"`:                                  {method, method, method},
		"# the names are left out, so the provider keeps what is live": {},
	} {
		for i, provider := range []string{"2.70.0", "4.11.0", "4.12.0"} {
			r := scan(t, "--terraform", certificateFolder(t, c, provider, body))
			if got := r.verdicts(c.ARN); !slices.Equal(got, slices.DeleteFunc([]string{want[i]}, func(v string) bool { return v == "" })) {
				t.Errorf("%s with %s: got %q, want %q", body, provider, got, want[i])
			}
		}
	}
	r := scanWithGaps(t, "--terraform", certificateFolder(t, c, "5.0.0", names+"[var.unset]"))
	r.gap(finding.Undecided, "subject_alternative_names cannot be evaluated")
	r.want(c.ARN)
}

func TestAStateDatesItsProvider(t *testing.T) {
	c := newAWS(t).Home().Certificate("x.com", "b.x.com", "a.x.com")
	sorted := managed(certificateAddress, certificateState(c, nil, "a.x.com", "b.x.com"))
	for state, want := range map[string][]string{
		stateOf(sorted): {"cert-san-order info possible"},
		stateOf(sorted, managed("aws_route53_zone.z", object{"name": "x.com."})):                                 {"cert-san-order medium possible"},
		stateOf(sorted, managed("aws_route53_zone.z", object{"name": "x.com"})):                                  nil,
		stateOf(sorted, managed("aws_vpc.v", object{"tags_all": object{}})):                                      nil,
		stateOf(managed(certificateAddress, certificateState(c, nil, "b.x.com", "a.x.com"))):                     {"cert-san-order medium possible"},
		stateOf(managed(certificateAddress, certificateState(c, object{"tags_all": nil}, "a.x.com", "b.x.com"))): nil,
	} {
		scan(t, "--terraform", tempFile(t, "s.tfstate", state)).want(c.ARN, want...)
	}
}

func TestThreeSourcesMakeOneFindingUntilTheCertificateGoes(t *testing.T) {
	fake := newAWS(t)
	c := fake.Home().Certificate("x.com", "b.x.com", "a.x.com")
	before := certificateState(c, object{"domain_validation_options": []object{{"resource_record_name": "_1.x.com."}}}, "b.x.com", "a.x.com")
	record := planned("aws_route53_record.check", object{"actions": []string{"no-op"}, "before": object{"name": "_1"}, "after": object{"name": "_1"}})
	record["address"], record["index"] = "aws_route53_record.check[0]", 0
	fake.PutObject("states", "plan.json", []byte(planOf(record, planned(certificateAddress, object{
		"actions": []string{"delete", "create"}, "before": before, "after": object{"domain_name": "x.com", "subject_alternative_names": []string{"a.x.com", "b.x.com"}},
	}))))
	fake.PutObject("states", "main.tfstate", []byte(stateOf(managed(certificateAddress, before))))
	args := []string{"--check", "cert-*", "--terraform", "s3://states", "--terraform", certificateFolder(t, c, "2.70.0", `subject_alternative_names = ["a.x.com", "b.x.com"]`)}

	r := scan(t, args...)
	r.want(c.ARN, "cert-san-order high confirmed")
	f := r.one("cert-san-order", c.ARN, "The plan is 24 hours old", c.InUseBy[0], "no create_before_destroy", "aws_route53_record.check, are indexed by count")
	if f.Line != 2 {
		t.Errorf("at %s:%d, want the folder's line", f.File, f.Line)
	}
	fake.Home().Certificates = nil
	scan(t, args...).want(c.ARN)
}

func TestExpiry(t *testing.T) {
	fake := newAWS(t)
	ending := func(days int, change func(*awsfake.Certificate)) *awsfake.Certificate {
		c := fake.Home().Certificate(fmt.Sprintf("c%d.example.com", len(fake.Home().Certificates)))
		c.NotBefore, c.NotAfter = fake.Days(days-198), fake.Days(days)
		change(c)
		return c
	}
	imported := func(c *awsfake.Certificate) { c.Imported() }
	blocked := ending(40, func(c *awsfake.Certificate) {
		c.RenewalStatus, c.ValidationStatus = "PENDING_VALIDATION", "PENDING_VALIDATION"
	})
	want := map[*awsfake.Certificate][]string{
		blocked:               {"cert-expiring/renewal-blocked medium confirmed"},
		ending(100, imported): nil,
		ending(40, imported):  {"cert-expiring/not-renewable low confirmed"},
		ending(10, imported):  {"cert-expiring/not-renewable high confirmed"},
		ending(40, func(c *awsfake.Certificate) { c.RenewalStatus = "PENDING_AUTO_RENEWAL" }):                           nil,
		ending(10, func(c *awsfake.Certificate) { c.Imported().InUseBy = nil }):                                         {"cert-expiring/not-renewable low confirmed"},
		ending(-1, func(c *awsfake.Certificate) { c.Status, c.KeyAlgorithm, c.Origin = "EXPIRED", "RSA_4096", "ACME" }): {"cert-expiring/expired critical confirmed"},
		ending(-1, func(c *awsfake.Certificate) { c.RootHierarchy = "N2_AMAZON_MANAGED" }):                              {"cert-expiring/expired critical confirmed"},
	}
	r := scan(t)
	for c, verdicts := range want {
		r.want(c.ARN, verdicts...)
	}
	r.one("cert-expiring", blocked.ARN, "It waits for the DNS record _", " CNAME ")
}

func TestAnInstalledModuleWithItsStateInS3(t *testing.T) {
	fake := newAWS(t)
	c := fake.Home().Certificate("x.com", "a.x.com")
	resource := managed(certificateAddress, certificateState(c, object{"validation_option": nil}, "a.x.com"))
	resource["module"] = "module.web"
	fake.PutObject("states", "web", []byte(stateOf(resource)))
	root := "terraform {\r\n backend \"s3\" {\r\n  bucket = \"states\"\r\n  key = \"web\"\r\n }\r\n}\r\nmodule \"web\" {\r\n source = \"example/web/aws\"\r\n}\r\n"

	scanWithGaps(t, "--terraform", folderOf(t, "main.tf", root)).gap(finding.Undecided, "")
	scan(t, "--terraform", folderOf(t, "main.tf", "\ufeff"+root,
		".terraform/modules/modules.json", `{"Modules": [{"Key": "web", "Source": "example/web/aws", "Dir": ".terraform/modules/web"}]}`,
		".terraform/modules/web/main.tf", "resource \"aws_acm_certificate\" \"api\" {\n domain_name = \"x.com\"\n subject_alternative_names = [upper(\"a.x.com\")]\n}",
	)).want("module.web."+certificateAddress, "cert-replacement/name-case critical likely")
}
