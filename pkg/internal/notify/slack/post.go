package slack

import (
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// Sizes are in bytes, of which a text never has fewer than characters.
const (
	sectionLimit = 3000
	blockLimit   = 50
	// webhookBudget keeps a post short enough to read; Slack itself takes more.
	webhookBudget = 16000
	amazonQBudget = 8000
	tallyLimit    = 900
)

// Post is one message: a title and sections of Slack's markup, all escaped.
type Post struct {
	title    string
	sections []string
	records  []string
}

// compose returns one post for merged alerts. More follow only for add-ons that are down and did not fit.
func compose(alerts []alert, budget int) []Post {
	var posts []Post
	for len(alerts) > 0 {
		var post Post
		post, alerts = fill(alerts, budget, len(posts) > 0)
		posts = append(posts, post)
	}
	return posts
}

// fill makes one post, in which urgent alerts have first call on the room, and returns those of them that got none.
func fill(alerts []alert, budget int, brief bool) (post Post, later []alert) {
	gaps := gapSection(alerts)
	const closingBlocks, closingWords = 3, 200 // the title, the gaps and the tally
	room, blocks := budget-len(gaps)-tallyLimit-closingWords, blockLimit-closingBlocks
	shown := make([][]string, len(alerts))
	for _, urgent := range []bool{true, false} {
		for i, a := range alerts {
			if a.kind >= gapOpened || a.urgent() != urgent {
				continue
			}
			sections := a.sections(brief)
			if textSize(sections) > room {
				sections = a.sections(true)
			}
			if textSize(sections) > room || len(sections) > blocks {
				break
			}
			shown[i], room, blocks = sections, room-textSize(sections), blocks-len(sections)
		}
	}
	var told []alert
	left := tally{}
	for i, a := range alerts {
		if shown[i] == nil && a.urgent() {
			later = append(later, a)
			continue
		}
		if shown[i] == nil && a.kind < gapOpened {
			left.add(a)
		}
		told, post.sections = append(told, a), append(post.sections, shown[i]...)
	}
	if gaps != "" {
		post.sections = append(post.sections, gaps)
	}
	if len(left) > 0 {
		post.sections = append(post.sections, fmt.Sprintf("*%d more did not fit:*\n%s", left.total(), left.text(tallyLimit)))
	}
	post.title, post.records = title(told), recordsOf(told)
	return post, later
}

func textSize(sections []string) int { return len(strings.Join(sections, "\n\n")) + len("\n\n") }

func title(alerts []alert) string {
	var counts [gapClosed + 1]int
	for _, a := range alerts {
		counts[a.kind]++
	}
	var parts []string
	for k, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, kind(k)))
		}
	}
	return "driftwatch: " + strings.Join(parts, ", ")
}

// blockKit is the body for an incoming webhook. Its text is what a phone's notification shows.
func (p Post) blockKit() ([]byte, error) {
	type text struct {
		Type     string `json:"type"`
		Text     string `json:"text"`
		Verbatim bool   `json:"verbatim,omitempty"`
	}
	type block struct {
		Type string `json:"type"`
		Text text   `json:"text"`
	}
	blocks := []block{{"header", text{Type: "plain_text", Text: p.title}}}
	for _, section := range p.sections {
		blocks = append(blocks, block{"section", text{"mrkdwn", section, true}})
	}
	lead, _, _ := strings.Cut(p.sections[0], "\n")
	return json.Marshal(struct {
		Text   string  `json:"text"`
		Blocks []block `json:"blocks"`
		Unfurl bool    `json:"unfurl_links"`
	}{Text: p.title + "\n" + lead, Blocks: blocks})
}

// AmazonQ returns the post in the custom notification schema of Amazon Q Developer in chat applications.
func (p Post) AmazonQ() ([]byte, error) {
	type content struct {
		TextType    string `json:"textType"`
		Title       string `json:"title"`
		Description string `json:"description"`
	}
	return json.Marshal(struct {
		Version string  `json:"version"`
		Source  string  `json:"source"`
		Content content `json:"content"`
	}{"1.0", "custom", content{"client-markdown", p.title, strings.Join(p.sections, "\n\n")}})
}

var (
	linkMarkup = regexp.MustCompile(`<([^|>]+)\|([^>]+)>`)
	boldMarkup = regexp.MustCompile(`^\*([^*]+)\*`)
)

// Preview returns the post as a terminal can show it.
func Preview(messages []finding.Message) string {
	records := make([]Record, len(messages))
	for i, m := range messages {
		records[i].Message = m
	}
	var text strings.Builder
	for _, post := range compose(merged(alertsOf(records)), webhookBudget) {
		inCode := false
		for line := range strings.Lines(strings.Join(slices.Concat([]string{post.title}, post.sections), "\n\n") + "\n") {
			switch {
			case line == fence+"\n":
				inCode = !inCode
			case inCode:
				text.WriteString(line)
			default:
				text.WriteString(boldMarkup.ReplaceAllString(linkMarkup.ReplaceAllString(line, "$2: $1"), "$1"))
			}
		}
	}
	return html.UnescapeString(text.String())
}
