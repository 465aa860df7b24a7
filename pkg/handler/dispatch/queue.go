package dispatch

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"golang.org/x/sync/errgroup"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/result"
	"github.com/driftwatch/driftwatch/pkg/internal/stack"
)

const (
	batchSize     = 10
	batchesAtOnce = 4
	sendAttempts  = 3
)

// queue sends each job to its queue. States have their own, so that an urgent rescan never waits behind them.
func (h *handler) queue(ctx context.Context, m stack.Manifest) error {
	entries := map[string][]types.SendMessageBatchRequestEntry{}
	for _, j := range m.Listing.Jobs {
		body, err := json.Marshal(stack.Task{Run: m.Run, Request: m.Request, Job: j})
		if err != nil {
			return err
		}
		queue := stack.EnvAccountQueue
		if j.Kind == job.KindSource {
			queue = stack.EnvSourceQueue
		}
		// One group for each job: two runs of it never overlap.
		group := result.ID(j.Key())
		entries[queue] = append(entries[queue], types.SendMessageBatchRequestEntry{
			Id: &group, MessageGroupId: &group, MessageDeduplicationId: aws.String(m.Run.ID + "-" + group), MessageBody: aws.String(string(body)),
		})
	}
	var sends errgroup.Group
	sends.SetLimit(batchesAtOnce)
	// States go first, so that an account's first alerts are likelier to know which state manages a resource.
	for _, queue := range []string{stack.EnvSourceQueue, stack.EnvAccountQueue} {
		for batch := range slices.Chunk(entries[queue], batchSize) {
			sends.Go(func() error { return h.send(ctx, os.Getenv(queue), batch) })
		}
	}
	return sends.Wait()
}

// send repeats the entries that fail inside a call that succeeds, which the SDK does not.
func (h *handler) send(ctx context.Context, queueURL string, batch []types.SendMessageBatchRequestEntry) error {
	for attempt := 1; ; attempt++ {
		out, err := h.sqs.SendMessageBatch(ctx, &sqs.SendMessageBatchInput{QueueUrl: &queueURL, Entries: batch})
		switch {
		case err != nil:
			return fmt.Errorf("queueing jobs: %w", awsx.Classify(err))
		case len(out.Failed) == 0:
			return nil
		case attempt == sendAttempts:
			return fmt.Errorf("queueing jobs: SQS refused %d with %s", len(out.Failed), aws.ToString(out.Failed[0].Code))
		}
		batch = slices.DeleteFunc(batch, func(entry types.SendMessageBatchRequestEntry) bool {
			return !slices.ContainsFunc(out.Failed, func(f types.BatchResultErrorEntry) bool { return aws.ToString(f.Id) == *entry.Id })
		})
	}
}
