// Package slack is the function that posts SNS digests to Slack.
package slack

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/notify/slack"
)

// New returns the handler, set up from the environment that template.yaml gives it.
func New(ctx context.Context) (lambda.Handler, error) {
	cfg, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, err
	}
	secrets, secret := secretsmanager.NewFromConfig(cfg), os.Getenv("DRIFTWATCH_WEBHOOK_SECRET")
	if secret == "" {
		return nil, errors.New("the environment variable DRIFTWATCH_WEBHOOK_SECRET is not set")
	}
	return lambda.NewHandler(func(ctx context.Context, event events.SQSEvent) error {
		messages := make([]finding.Message, len(event.Records))
		for i, record := range event.Records {
			if err := json.Unmarshal([]byte(record.Body), &messages[i]); err != nil {
				return err
			}
		}
		webhook, err := secrets.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &secret})
		if err != nil {
			return err
		}
		return slack.Send(ctx, aws.ToString(webhook.SecretString), slack.Text(messages))
	}), nil
}
