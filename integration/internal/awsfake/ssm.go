package awsfake

import (
	"fmt"
	"regexp"
	"strings"
)

// Parameter sets an SSM parameter and returns its ARN. It outranks the built-in
// EKS optimized AMI parameters; an empty value hides one.
func (r *Region) Parameter(name, value string) string {
	defer r.f.lock()()
	r.parameters[name] = value
	return r.parameterARN(name)
}

func (r *Region) parameterARN(name string) string {
	return r.arn("ssm", "parameter/"+strings.TrimPrefix(name, "/"))
}

var optimizedAMI = regexp.MustCompile(`^/aws/service/eks/optimized-ami/(1\.\d\d)/amazon-linux-(2023/\w+/\w+|2|2-gpu|2-arm64)/recommended(/\w+)?$`)

func (r *Region) parameter(name string) string {
	m := optimizedAMI.FindStringSubmatch(name)
	if value, set := r.parameters[name]; set || m == nil {
		return value
	}
	amiType, al2 := map[string]string{"2": "AL2_x86_64", "2-gpu": "AL2_x86_64_GPU", "2-arm64": "AL2_ARM_64"}[m[2]]
	if !al2 {
		amiType = "AL" + strings.NewReplacer("/", "_", "arm64", "ARM_64").Replace(m[2])
	} else if m[1] > "1.32" { // the last version with AL2 images
		return ""
	}
	image, release := r.eksImage(amiType, m[1], 0)
	return map[string]string{
		"/image_id": image.ID, "/image_name": image.Name, "/release_version": release,
		"": fmt.Sprintf(`{"image_id":%q,"image_name":%q,"release_version":%q}`, image.ID, image.Name, release),
	}[m[3]]
}

func init() {
	register(service{name: "ssm", refusals: refusals{Error: {500, "InternalServerError", ""}}, ops: operations{
		"GetParameters": func(c *call) (doc, *apiError) {
			names, found, missing := c.list("Names"), []doc{}, []string{}
			if len(names) == 0 || len(names) > 10 {
				return nil, badRequest("ValidationException", "Names must hold 1 to 10 names")
			}
			for _, name := range names {
				if value := c.here.parameter(name); value != "" {
					found = append(found, doc{"Name": name, "ARN": c.here.parameterARN(name), "Type": "String", "Value": value, "Version": 1})
				} else {
					missing = append(missing, name)
				}
			}
			return doc{"Parameters": found, "InvalidParameters": missing}, nil
		},
	}})
}
