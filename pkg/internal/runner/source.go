package runner

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
)

// readSource reads a job's Terraform source. One that cannot be read comes back with its Problem set.
func (r *Runner) readSource(ctx context.Context, j job.Job) *inventory.Source {
	source, err := r.readFile(ctx, j)
	switch {
	case errors.Is(err, terraform.ErrNotTerraform) && j.Listed && !strings.HasSuffix(j.Source, ".tfstate"):
		source = &inventory.Source{Ignored: true}
	case err != nil:
		source = &inventory.Source{Problem: awsx.Classify(err)}
	}
	source.Location = j.Source
	return source
}

func (r *Runner) readFile(ctx context.Context, j job.Job) (*inventory.Source, error) {
	body, err := r.open(ctx, j)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return terraform.Read(body)
}

func (r *Runner) open(ctx context.Context, j job.Job) (body io.ReadCloser, err error) {
	bucket, key, inS3 := awsx.SplitS3(j.Source)
	if !inS3 {
		return os.Open(j.Source)
	}
	cfg := r.Session.As(j.SourceRole)
	_, err = awsx.InBucketRegion(ctx, awsx.InRegion(cfg, cmp.Or(j.BucketRegion, cfg.Region)), func(ctx context.Context, client *s3.Client) error {
		out, err := client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
		if err == nil {
			body = out.Body
		}
		return err
	})
	return body, err
}
