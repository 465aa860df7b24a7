package collect

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func init() {
	register(resource.Parameters, (*Region).parameter)
}

// parameter reads an SSM parameter that holds an image's id or release.
func (r *Region) parameter(ctx context.Context, name string) (string, error) {
	if public := strings.HasPrefix(name, "/aws/service/"); public {
		return once(ctx, r.shared, "parameter/"+r.cfg.Region+name, func() (string, error) { return r.getParameter(ctx, name) })
	}
	text, err := r.getParameter(ctx, name)
	if err != nil {
		return "", err
	}
	// An account's own parameter could hold anything, so only an image id is kept.
	if !strings.HasPrefix(text, "ami-") {
		return "", problem.ErrNotFound
	}
	return text, nil
}

// getParameter never decrypts.
func (r *Region) getParameter(ctx context.Context, name string) (string, error) {
	out, err := client(r, ssm.NewFromConfig).GetParameters(ctx, &ssm.GetParametersInput{Names: []string{name}})
	if err != nil {
		return "", err
	}
	if len(out.Parameters) == 0 {
		return "", problem.ErrNotFound
	}
	return aws.ToString(out.Parameters[0].Value), nil
}
