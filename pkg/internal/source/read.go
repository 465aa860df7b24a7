package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform/module"
)

// Validate checks the form of a source's location. It reads nothing.
func Validate(source config.Source) error {
	if _, inS3 := awsx.ParseS3(source.Location); !inS3 && !job.IsLocal(source.Location) {
		return source.Wrap(fmt.Errorf("%q is not a file, a folder or s3://bucket/prefix", source.Location))
	}
	return source.Validate()
}

// Probe refuses, with no AWS call, a source that can only be a mistake.
func Probe(source config.Source) error {
	if err := Validate(source); err != nil || !job.IsLocal(source.Location) {
		return err
	}
	return checkLocal(source.Location)
}

type reader struct{ Session *awsx.Session }

// checkLocal refuses a path that can only be a mistake: one that is not there, a binary plan, or a folder with no
// configuration. A file that is damaged is for the scan to report, as a gap.
func checkLocal(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		_, err = module.Load(path)
	case info.Mode().IsRegular(): // a pipe can be read only once
		var file *os.File
		if file, err = os.Open(path); err != nil {
			return err
		}
		defer file.Close()
		_, err = terraform.Read(io.LimitReader(file, 512))
	}
	if errors.Is(err, module.ErrNoConfiguration) || errors.Is(err, terraform.ErrBinaryPlan) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Read reads a job's source. One that cannot be read comes back with its Problem set. session is nil offline.
func Read(ctx context.Context, session *awsx.Session, j job.Job) *declared.Source {
	r := &reader{session}
	var source *declared.Source
	var err error
	if info, statErr := os.Stat(j.Source); statErr == nil && info.IsDir() {
		source, err = r.readFolder(ctx, j)
	} else {
		source, _, err = r.readFile(ctx, j, nil)
	}
	// Under a prefix, what is not named like a state may be anything: a README, or the zip of a function.
	stranger := j.Listed && !strings.HasSuffix(j.Source, ".tfstate")
	switch {
	case stranger && errors.Is(err, terraform.ErrNotTerraform), stranger && errors.Is(err, terraform.ErrBinaryPlan) && !strings.Contains(path.Base(j.Source), "plan"):
		source = &declared.Source{Skipped: "it is neither a Terraform state nor a plan"}
	case err != nil:
		source = &declared.Source{Problem: awsx.Classify(err)}
	}
	source.Location = j.Source
	source.Remote = !job.IsLocal(j.Source)
	return source
}

// readFolder evaluates a root module against its state.
func (r *reader) readFolder(ctx context.Context, j job.Job) (*declared.Source, error) {
	root, err := module.Load(j.Source)
	if err != nil {
		return nil, err
	}
	backend := root.Backend()
	state := job.Job{Source: LocalName(backend.Path)}
	switch {
	case backend.Type == "s3" && backend.Bucket != "" && backend.Key != "":
		state = job.Job{Source: "s3://" + backend.Bucket + "/" + backend.Key, SourceRole: cmp.Or(j.SourceRole, backend.RoleARN)}
		if config.IsRegion(backend.Region) {
			state.BucketRegion = backend.Region
		}
	case backend.Path == "":
		// As `terraform state pull > terraform.tfstate` leaves it.
		state.Source = path.Join(j.Source, "terraform.tfstate")
		if info, err := os.Stat(state.Source); err != nil || info.Size() == 0 {
			return nil, &problem.Problem{Reason: finding.Unreadable, Detail: "its state is in a backend of the type " + backend.Type +
				" that cannot be located from here: give a plan in JSON, or run `terraform state pull > terraform.tfstate` in the folder"}
		}
	}
	source, instances, err := r.readFile(ctx, state, root.Mentions)
	if errors.Is(err, fs.ErrNotExist) || awsx.Code(err) == "NoSuchKey" {
		// It may never have been applied, or its state may be elsewhere. What can be judged without one still is.
		source, err = &declared.Source{NoState: true}, nil
	}
	if err != nil {
		problem := *awsx.Classify(err)
		problem.Detail = "its state, " + state.Source + ": " + problem.Detail
		return nil, &problem
	}
	source.Kind, source.StateLocation = declared.Folder, state.Source
	root.Evaluate(source, instances)
	source.Inputs = root.Variables()
	return source, nil
}

func (r *reader) readFile(ctx context.Context, j job.Job, keep func(string) bool) (*declared.Source, []terraform.Instance, error) {
	file, err := r.open(ctx, j)
	if err != nil {
		return nil, nil, err
	}
	defer file.body.Close()
	if file.size > terraform.MaxSize {
		return nil, nil, terraform.ErrTooLarge
	}
	source, instances, err := terraform.ReadWithInstances(file.body, keep)
	if err == nil && source.Kind == declared.Plan && source.PlannedAt.IsZero() {
		source.PlannedAt = file.uploaded
	}
	return source, instances, err
}

type openFile struct {
	body io.ReadCloser
	size int64
	// uploaded is zero for a local file, whose time says only when it was checked out.
	uploaded time.Time
}

func (r *reader) open(ctx context.Context, j job.Job) (openFile, error) {
	location, inS3 := awsx.ParseS3(j.Source)
	bucket, key := location.Bucket, location.Key
	if !inS3 {
		info, err := os.Stat(j.Source)
		if err != nil {
			return openFile{}, err
		}
		body, err := os.Open(j.Source)
		return openFile{body: body, size: info.Size()}, err
	}
	if r.Session == nil {
		return openFile{}, &problem.Problem{Reason: finding.Unreadable, Detail: "it is in S3, and this scan is offline"}
	}
	var file openFile
	cfg := r.Session.As(j.SourceRole)
	_, err := awsx.InBucketRegion(ctx, awsx.InRegion(cfg, cmp.Or(j.BucketRegion, cfg.Region)), func(ctx context.Context, client *s3.Client) error {
		out, err := client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
		if err == nil {
			file = openFile{out.Body, aws.ToInt64(out.ContentLength), aws.ToTime(out.LastModified).UTC()}
		}
		return err
	})
	return file, err
}
