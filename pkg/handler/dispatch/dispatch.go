// Package dispatch is the function that lists a run's jobs and queues them.
package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
)

// New returns the handler, set up from the environment that template.yaml gives it.
func New(ctx context.Context) (lambda.Handler, error) {
	queue, queueErr := stack.Require(stack.EnvAccountQueue)
	settings, configErr := config.Load(os.Getenv(stack.EnvConfig))
	cfg, awsErr := awsx.Load(ctx, "")
	if err := errors.Join(queueErr, configErr, awsErr); err != nil {
		return nil, err
	}
	client := sqs.NewFromConfig(cfg)
	return lambda.NewHandler(func(ctx context.Context) error {
		session, err := awsx.Open(ctx, cfg)
		if err != nil {
			return err
		}
		run, listing := job.NewRun(time.Now()), job.List(ctx, session, settings)
		var problems []error
		for _, j := range listing.Jobs {
			body, _ := json.Marshal(stack.Task{Run: run, Job: j, Accounts: listing.Accounts()})
			if _, err := client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &queue, MessageBody: aws.String(string(body))}); err != nil {
				problems = append(problems, fmt.Errorf("queueing %s: %w", j.Key(), err))
			}
		}
		for _, unlisted := range listing.Unlisted {
			problems = append(problems, unlisted.Problem)
		}
		return errors.Join(problems...)
	}), nil
}
