// Package remote drives a deployed stack from the CLI, with the operator's own credentials.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"golang.org/x/sync/errgroup"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
)

const (
	pollEvery   = 2 * time.Second
	readsAtOnce = 16
)

// Dispatch invokes a stack's dispatch function.
func Dispatch(ctx context.Context, cfg aws.Config, stackName string, request stack.Request) (response stack.Response, err error) {
	payload, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	// A retry would start a second run, and listing many states takes longer than any other call may.
	client := lambda.NewFromConfig(awsx.Patient(cfg), func(o *lambda.Options) { o.Retryer = aws.NopRetryer{} })
	out, err := client.Invoke(ctx, &lambda.InvokeInput{FunctionName: aws.String(stackName + "-dispatch"), Payload: payload})
	if awsx.Code(err) == "ResourceNotFoundException" {
		return response, fmt.Errorf("there is no stack %s in %s: see --stack, and the region of your profile", stackName, cfg.Region)
	}
	if err != nil {
		return response, awsx.Classify(err)
	}
	var answer struct {
		stack.Response
		ErrorMessage string `json:"errorMessage"`
	}
	// The status is 200 even when the function fails.
	if json.Unmarshal(out.Payload, &answer) != nil || out.FunctionError != nil || answer.Bucket == "" {
		return response, fmt.Errorf("%s-dispatch failed: %s", stackName, answer.ErrorMessage)
	}
	return answer.Response, nil
}

// Await returns once every job of a run has its report, or ctx ends.
func Await(ctx context.Context, bucket *stack.Bucket, m stack.Manifest, progress func(done, total int)) {
	for total := len(m.Listing.Jobs); ; {
		missing, err := bucket.Missing(ctx, m)
		if err == nil {
			progress(total-len(missing), total)
		}
		if len(missing) == 0 { // or they cannot be listed, and reading them will say why
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollEvery):
		}
	}
}

// Results reads a run's reports. One that is missing is a gap.
func Results(ctx context.Context, bucket *stack.Bucket, m stack.Manifest) []job.Result {
	results := make([]job.Result, len(m.Listing.Jobs))
	var reads errgroup.Group
	reads.SetLimit(readsAtOnce)
	for i, j := range m.Listing.Jobs {
		reads.Go(func() (err error) {
			if results[i], err = bucket.Report(ctx, m.Run.ID, j); err == nil {
				return nil
			}
			problem := inventory.AsProblem(err)
			if errors.Is(err, fs.ErrNotExist) {
				problem = &inventory.Problem{Reason: finding.Timeout, Detail: "the job has written no report: it is still queued, or among the dead letters"}
			}
			results[i] = job.Result{Job: j}
			results[i].AddGap(finding.Gap{Account: j.Account, Source: j.Source}, problem)
			return nil
		})
	}
	_ = reads.Wait() // each failure is a gap
	return results
}
