package module

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
)

type files = map[string]string

func certificate(domain string) string {
	return "resource \"aws_acm_certificate\" \"c\" {\ndomain_name = " + domain + "\n}\n"
}

// describe loads and evaluates a folder, and puts all that came of it into one text.
func describe(t *testing.T, folder files) string {
	t.Chdir(t.TempDir())
	for name, text := range folder {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	root, err := Load(".")
	if err != nil {
		return err.Error()
	}
	source := &declared.Source{}
	root.Evaluate(source, []terraform.Instance{{Type: "zone", Name: "z", Data: true, Attributes: declared.Values{"name": cty.StringVal("z.test")}}})
	text := fmt.Sprint(root.Backend(), source.Locked, source.Unevaluated)
	for _, r := range source.Resources {
		text += fmt.Sprintf(" %s=%s;%s", r.Address, r.Declared.Arguments.Text("domain_name"), r.Declared.Why["domain_name"])
	}
	return text
}

func TestFolders(t *testing.T) {
	const zone, variable = "data \"zone\" \"z\" {}\n", "variable \"v\" {}\n"
	for name, c := range map[string]struct {
		folder files
		want   string
	}{
		"state":               {files{"a.tf": zone + certificate("data.zone.z.name")}, "c=z.test;"},
		"fallback":            {files{"a.tf": certificate(`try({}.a, "b")`)}, "c=b;"},
		"missing attribute":   {files{"a.tf": zone + certificate(`try(data.zone.z.other, "b")`)}, "c=;a.tf:3"},
		"missing function":    {files{"a.tf": certificate(`try(file("a"), "b")`)}, "c=;a.tf:2: the function file"},
		"the same, in JSON":   {files{"a.tf.json": `{"resource":{"aws_acm_certificate":{"c":{"domain_name":"${can(file(1))}"}}}}`}, "c=;a.tf.json:1"},
		"cycle":               {files{"a.tf": "locals { a = local.a }\n" + certificate("local.a")}, "local.a depends on itself"},
		"order of inputs":     {files{"a.tf": variable + certificate("var.v"), "terraform.tfvars": `v = "a"`, "a.auto.tfvars": "\ufeffv = \"b\"\r\n"}, "c=b;"},
		"sensitive":           {files{"a.tf": "variable \"v\" { sensitive = true }\n" + certificate("var.v"), "terraform.tfvars": `v = "a"`}, "c=;a.tf:1: var.v is sensitive"},
		"shadow and override": {files{"a.tf": "{", "a.tofu": certificate(`"a"`), "override.tf": certificate(`"b"`)}, "c=b;"},
		"mutual modules": {files{
			"a.tf":   "module \"a\" {\nsource = \"./m\"\nfor_each = {k = 1}\nv = module.b.echo\n}\nmodule \"b\" {\nsource = \"./m\"\nv = module.a[lower(\"K\")].fixed\n}",
			"m/a.tf": variable + certificate("var.v") + "output \"echo\" { value = var.v }\noutput \"fixed\" { value = \"f\" }",
		}, `module.a["k"].aws_acm_certificate.c=f; module.b.aws_acm_certificate.c=f;`},
		"not installed":    {files{"a.tf": `module "a" { source = "x/y/z" }`}, "module.a  a.tf:1: the module is not installed"},
		"too many":         {files{"a.tf": `resource "aws_acm_certificate" "c" { count = 10001 }`}, "limit of 10000"},
		"recursive module": {files{"a.tf": `module "a" { source = "./" }`}, "limit of 20"},
		"deep JSON":        {files{"a.tf.json": strings.Repeat("[", 101)}, "limit of 100"},
		"empty":            {nil, ErrNoConfiguration.Detail},
		"Kubernetes":       {files{"a.tf": `data "kubernetes_pod" "p" {}`}, " data.kubernetes_pod.p="},
		"partial backend": {files{
			"a.tf": "terraform {\nbackend \"s3\" { key = \"k\" }\n}", ".terraform/environment": "prod\n",
			".terraform/terraform.tfstate": `{"backend":{"type":"s3","config":{"bucket":"b","assume_role":{"role_arn":"r"}}}}`,
		}, "{s3  b env:/prod/k  r}"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(t, c.folder); !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q in it", got, c.want)
			}
		})
	}
}
