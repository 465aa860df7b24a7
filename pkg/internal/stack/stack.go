// Package stack is what the three functions agree on: their environment and the messages between them.
package stack

import (
	"fmt"
	"os"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
)

// The variables that template.yaml sets.
const (
	EnvConfig        = "DRIFTWATCH_CONFIG"
	EnvAccountQueue  = "DRIFTWATCH_ACCOUNT_QUEUE_URL"
	EnvTopic         = "DRIFTWATCH_TOPIC_ARN"
	EnvWebhookSecret = "DRIFTWATCH_WEBHOOK_SECRET"
)

// Require returns a variable that must be set.
func Require(name string) (string, error) {
	if value := os.Getenv(name); value != "" {
		return value, nil
	}
	return "", fmt.Errorf("the environment variable %s is not set", name)
}

// Task is the SQS message from dispatch to scan.
type Task struct {
	Run finding.Run `json:"run"`
	Job job.Job     `json:"job"`
	// Accounts gives the name of each account in scope, by id.
	Accounts map[string]string `json:"accounts"`
}
