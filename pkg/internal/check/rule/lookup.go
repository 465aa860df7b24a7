package rule

import (
	"cmp"
	"errors"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// lookUp is a function that reads a live fact.
type lookUp struct {
	returns cty.Type
	find    func(r inventory.Reader, key string) (addonconfig.Document, error)
}

var lookUps = map[string]lookUp{
	"instance_type": {
		cty.Object(map[string]cty.Type{
			"free_tier_eligible": cty.Bool, "current_generation": cty.Bool, "default_vcpus": cty.Number, "memory_size": cty.Number,
			"supported_architectures": cty.List(cty.String),
		}),
		func(r inventory.Reader, name string) (addonconfig.Document, error) {
			t, err := resource.InstanceTypes.Get(r, name)
			if err != nil {
				return nil, err
			}
			architectures := make([]any, len(t.Architectures))
			for i, architecture := range t.Architectures {
				architectures[i] = architecture
			}
			return addonconfig.Document{
				"free_tier_eligible": t.FreeTier, "current_generation": t.CurrentGeneration, "default_vcpus": float64(t.VCPUs), "memory_size": float64(t.MemoryMiB),
				"supported_architectures": architectures,
			}, nil
		},
	},
	"ami": {
		cty.Object(map[string]cty.Type{
			"name": cty.String, "state": cty.String, "owner_id": cty.String, "image_owner_alias": cty.String, "public": cty.Bool,
			"architecture": cty.String, "platform": cty.String, "creation_date": cty.String, "deprecation_time": cty.String,
		}),
		func(r inventory.Reader, id string) (addonconfig.Document, error) {
			image, err := resource.Images.Get(r, id)
			if err != nil {
				return nil, err
			}
			values := addonconfig.Document{
				"name": image.Name, "state": image.State, "owner_id": image.Owner, "image_owner_alias": image.OwnerAlias, "public": image.Public,
				"architecture": image.Architecture, "platform": image.Platform, "creation_date": image.CreatedAt.Format(time.RFC3339),
			}
			if !image.DeprecatedAt.IsZero() {
				values["deprecation_time"] = image.DeprecatedAt.Format(time.RFC3339)
			}
			return values, nil
		},
	},
	"kubernetes_version": {
		cty.Object(map[string]cty.Type{"version_status": cty.String}),
		func(r inventory.Reader, version string) (addonconfig.Document, error) {
			versions, err := resource.ClusterVersions.Get(r)
			for _, v := range versions {
				if v.Version == version {
					return addonconfig.Document{"version_status": v.Status}, nil
				}
			}
			return nil, cmp.Or(err, problem.ErrNotFound)
		},
	},
}

// facts gives expressions what is live. A look-up that fails is noted here and gives an unknown value, so that
// try() and can() cannot turn it into a pass.
type facts struct {
	region  inventory.Reader
	now     time.Time
	problem error
	known   map[[4]string]cty.Value
}

func (f *facts) functions() map[string]function.Function {
	now := function.New(&function.Spec{Type: function.StaticReturnType(cty.String), Impl: func([]cty.Value, cty.Type) (cty.Value, error) {
		return cty.StringVal(f.now.UTC().Format(time.RFC3339)), nil
	}})
	table := map[string]function.Function{"timestamp": now, "plantimestamp": now}
	for name, l := range lookUps {
		table[name] = function.New(&function.Spec{
			Params: []function.Parameter{{Name: "key", Type: cty.String}}, Type: function.StaticReturnType(l.returns),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return f.find(name, args[0].AsString()), nil },
		})
	}
	return table
}

func (f *facts) find(name, key string) cty.Value {
	l, id := lookUps[name], [4]string{f.region.Account, f.region.Name, name, key}
	if value, ok := f.known[id]; ok {
		return value
	}
	if f.known == nil { // the rule is only being checked
		return cty.UnknownVal(l.returns)
	}
	found, err := addonconfig.Document(nil), problem.ErrNotFound
	if key != "" {
		found, err = l.find(f.region, key)
	}
	if errors.Is(err, problem.ErrNotFound) {
		err = problem.Undecided(name + `("` + key + `") finds nothing`)
	}
	if err != nil {
		f.problem = err
		return cty.UnknownVal(l.returns)
	}
	f.known[id] = valueOf(found, l.returns)
	return f.known[id]
}
