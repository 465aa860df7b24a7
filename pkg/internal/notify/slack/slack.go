// Package slack turns SNS digests into Slack posts, and sends them.
package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// Text returns one post for all the messages, in Slack's markup.
func Text(messages []finding.Message) string {
	var text strings.Builder
	for _, m := range messages {
		for _, f := range m.Opened {
			fmt.Fprintf(&text, "*%s* %s in %s %s\n%s\nFix: %s\n\n", f.Severity, f.Check, f.Account, f.Region, f.Summary, f.Fix.Summary)
		}
		for _, g := range m.Gaps {
			fmt.Fprintf(&text, "*not scanned* %s %s %s\n%s\n\n", g.Account, g.Region, g.Source, g.Detail)
		}
	}
	return escape(text.String())
}

// Preview returns the post as a terminal can show it.
func Preview(messages []finding.Message) string { return html.UnescapeString(Text(messages)) }

// Send posts to an incoming webhook. Its errors never hold the URL, which is a secret.
func Send(ctx context.Context, webhook, text string) error {
	body, err := json.Marshal(map[string]string{"text": text})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSpace(webhook), bytes.NewReader(body))
	if err != nil {
		return errors.New("the webhook secret is not a URL")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("posting to Slack: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("posting to Slack: status %d", response.StatusCode)
	}
	return nil
}
