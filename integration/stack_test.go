package integration

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/driftwatch/driftwatch/pkg/handler/dispatch"
	scanhandler "github.com/driftwatch/driftwatch/pkg/handler/scan"
	"github.com/driftwatch/driftwatch/pkg/handler/slack"
)

func TestFromScheduleToSlack(t *testing.T) {
	fake := newAWS(t)
	demoEstate(fake)
	posts := make(chan string, 10)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- string(body)
	}))
	defer webhook.Close()
	jobs, digests, topic := fake.Home().Queue("jobs"), fake.Home().Queue("digests"), fake.Home().Topic("findings")
	topic.Subscribe(digests, true)
	t.Setenv("DRIFTWATCH_CONFIG", tempFile(t, "c.hcl", "scope { organization = true }\nterraform { source = \"s3://example-states/\" }\n"))
	t.Setenv("DRIFTWATCH_ACCOUNT_QUEUE_URL", jobs.URL)
	t.Setenv("DRIFTWATCH_TOPIC_ARN", topic.ARN)
	t.Setenv("DRIFTWATCH_WEBHOOK_SECRET", fake.Secret("driftwatch/slack", webhook.URL).Name)

	invoke := func(start func(context.Context) (lambda.Handler, error), event []byte) {
		handler, err := start(t.Context())
		if err == nil {
			_, err = handler.Invoke(t.Context(), event)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	drained := func(url string) []byte {
		event, _ := json.Marshal(fake.Drain(url))
		return event
	}
	invoke(dispatch.New, []byte(readFile(t, "../events/schedule.json")))
	invoke(scanhandler.New, drained(jobs.URL))
	invoke(slack.New, drained(digests.URL))
	if len(posts) != 1 {
		t.Fatalf("%d posts, want 1", len(posts))
	}
	contains(t, <-posts, "addon-untolerated-taint", "cert-san-order", "nodegroup-os-eol")
}
