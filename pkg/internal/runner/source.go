package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/attributes"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform"
	"github.com/driftwatch/driftwatch/pkg/internal/terraform/module"
)

// CheckLocalSource refuses a path that can only be a mistake: one that is not there, a binary plan, or a folder with no
// configuration. A file that is damaged is for the scan to report, as a gap.
func CheckLocalSource(path string) error {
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

// readSource reads a job's Terraform source. One that cannot be read comes back with its Problem set.
func (r *Runner) readSource(ctx context.Context, j job.Job) *inventory.Source {
	var source *inventory.Source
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
		source = &inventory.Source{Ignored: true}
	case err != nil:
		source = &inventory.Source{Problem: awsx.Classify(err)}
	}
	source.Location = j.Source
	for name := range source.Inputs { // a variable can be a secret without being marked as one
		if !slices.ContainsFunc(r.Config.Rules, func(rule config.Rule) bool { return rule.Variable == name }) {
			source.Inputs[name] = inventory.Unknown
		}
	}
	return source
}

// reach adds to inv a section for each region in scope that its source has a resource in.
func (r *Runner) reach(inv *inventory.Inventory) {
	inv.Home = &inventory.Region{Partition: r.Session.Partition, Account: r.Session.Account, Name: r.Session.As("").Region}
	for _, resource := range inv.Source.Resources {
		where, located := inv.Source.Locate(resource)
		account, inScope := r.Accounts[where.AccountID]
		if located && inScope && where.Partition == r.Session.Partition && config.IsRegion(where.Region) && r.Config.Scope.HasRegion(where.Region) {
			inv.Region(where.Partition, where.AccountID, where.Region).AccountName = account.AccountName
		}
	}
}

// readFolder evaluates a root module against its state.
func (r *Runner) readFolder(ctx context.Context, j job.Job) (*inventory.Source, error) {
	root, err := module.Load(j.Source)
	if err != nil {
		return nil, err
	}
	backend := root.Backend()
	state := job.Job{Source: job.LocalName(backend.Path)}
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
			return nil, &inventory.Problem{Reason: finding.Unreadable, Detail: "its state is in a backend of the type " + backend.Type +
				" that cannot be located from here: give a plan in JSON, or run `terraform state pull > terraform.tfstate` in the folder"}
		}
	}
	source, instances, err := r.readFile(ctx, state, root.Mentions)
	if errors.Is(err, fs.ErrNotExist) || awsx.Code(err) == "NoSuchKey" {
		// It may never have been applied, or its state may be elsewhere. What can be judged without one still is.
		source, err = &inventory.Source{}, nil
		for _, resourceType := range slices.Sorted(maps.Keys(attributes.Types)) {
			if root.Mentions(resourceType) {
				source.Unevaluated = append(source.Unevaluated, inventory.Unevaluated{Type: resourceType, Why: "there is no state at " + state.Source})
			}
		}
	}
	if err != nil {
		problem := *awsx.Classify(err)
		problem.Detail = "its state, " + state.Source + ": " + problem.Detail
		return nil, &problem
	}
	source.Kind, source.StateLocation = inventory.SourceFolder, state.Source
	root.Evaluate(source, instances)
	source.Inputs = asInputs(root.Variables())
	return source, nil
}

func asInputs(variables map[string]cty.Value) inventory.Document {
	inputs := inventory.Document{}
	for name, value := range variables {
		var decoded any
		text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON() // which refuses an unknown value
		if err != nil || json.Unmarshal(text, &decoded) != nil {
			decoded = inventory.Unknown
		}
		inputs[name] = decoded
	}
	return inputs
}

func (r *Runner) readFile(ctx context.Context, j job.Job, keep func(string) bool) (*inventory.Source, []terraform.Instance, error) {
	file, err := r.open(ctx, j)
	if err != nil {
		return nil, nil, err
	}
	defer file.body.Close()
	if file.size > terraform.MaxSize {
		return nil, nil, terraform.ErrTooLarge
	}
	source, instances, err := terraform.ReadWithInstances(file.body, keep)
	if err == nil && source.Kind == inventory.SourcePlan && source.PlannedAt.IsZero() {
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

func (r *Runner) open(ctx context.Context, j job.Job) (openFile, error) {
	bucket, key, inS3 := awsx.SplitS3(j.Source)
	if !inS3 {
		info, err := os.Stat(j.Source)
		if err != nil {
			return openFile{}, err
		}
		body, err := os.Open(j.Source)
		return openFile{body: body, size: info.Size()}, err
	}
	if r.Session == nil {
		return openFile{}, &inventory.Problem{Reason: finding.Unreadable, Detail: "it is in S3, and this scan is offline"}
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
