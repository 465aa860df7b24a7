// Package scan is the function that runs queued jobs and publishes what they find.
package scan

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/check/catalog"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/notify"
	"github.com/driftwatch/driftwatch/pkg/internal/runner"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
)

// New returns the handler, set up from the environment that template.yaml gives it.
func New(ctx context.Context) (lambda.Handler, error) {
	settings, configErr := config.Load(os.Getenv(stack.EnvConfig))
	cfg, awsErr := awsx.Load(ctx, "")
	if err := errors.Join(configErr, awsErr); err != nil {
		return nil, err
	}
	checks, checksErr := catalog.Select(settings)
	topic, topicErr := notify.NewTopic(cfg, os.Getenv(stack.EnvTopic))
	session, sessionErr := awsx.Open(ctx, cfg)
	if err := errors.Join(checksErr, topicErr, sessionErr); err != nil {
		return nil, err
	}
	return lambda.NewHandler(func(ctx context.Context, event events.SQSEvent) error {
		r := runner.New(session, settings, checks)
		for _, record := range event.Records {
			var task stack.Task
			if err := json.Unmarshal([]byte(record.Body), &task); err != nil {
				return err
			}
			r.Accounts = task.Accounts
			result, _ := r.Run(ctx, task.Job)
			for _, digest := range notify.Digests(notify.Everything([]job.Result{result})) {
				if err := topic.Publish(ctx, task.Run, digest); err != nil {
					return err
				}
			}
		}
		return nil
	}), nil
}
