package awsfake

// Secret is a Secrets Manager secret.
type Secret struct{ Name, ARN, Value string }

// Secret adds a secret to the hub's home region.
func (f *Fake) Secret(name, value string) *Secret { return f.Home().Secret(name, value) }

// Secret adds a secret.
func (r *Region) Secret(name, value string) *Secret {
	return add(r.f, &r.secrets, &Secret{name, r.arn("secretsmanager", "secret:"+name+"-"+digest(name)[:6]), value})
}

func init() {
	register(service{name: "secretsmanager", global: true, ops: operations{
		"GetSecretValue": func(c *call) (doc, *apiError) {
			id := c.get("SecretId")
			if s := find(c.here.secrets, func(s *Secret) bool { return s.Name == id || s.ARN == id }); s != nil {
				return doc{"Name": s.Name, "ARN": s.ARN, "SecretString": s.Value}, nil
			}
			return nil, badRequest("ResourceNotFoundException", "Secrets Manager can't find the specified secret.")
		},
	}})
}
