package slack

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/notify/slack"
	"github.com/driftwatch/driftwatch/pkg/internal/store"
)

func TestAMalformedRecordFailsAlone(t *testing.T) {
	posts := 0
	n := &slack.Notifier{
		Default: &config.Route{Name: config.DefaultRoute}, PostsPerHour: 1, Store: &store.Memory{}, Now: time.Now, Log: slog.New(slog.DiscardHandler),
		Send: func(context.Context, config.Route, slack.Post) error { posts++; return nil },
	}
	var e event
	e.Records = []events.SQSMessage{{MessageId: "bad", Body: "{}"}, {MessageId: "good", Body: `{"schema_version":1,"opened":[{"id":"a"}]}`}}
	got, err := handle(t.Context(), n, e)
	if err != nil || posts != 1 || len(got.BatchItemFailures) != 1 || got.BatchItemFailures[0].ItemIdentifier != "bad" {
		t.Errorf("%v, %v after %d posts", got, err, posts)
	}
}
