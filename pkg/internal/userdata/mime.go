package userdata

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"regexp"
	"strings"
)

const nodeConfigType = "application/node.eks.aws"

var headerLine = regexp.MustCompile(`^([A-Za-z][\w-]*):[ \t]*(.*)$`)

// splitHeaders reads headers as cloud-init does: they end at a blank line, or at the first line that is no header.
// Go's own parser refuses the second, which is how EKS itself writes a part.
func splitHeaders(text string) (headers map[string]string, body string) {
	headers = map[string]string{}
	var last string
	for {
		line, rest, _ := strings.Cut(text, "\n")
		switch match := headerLine.FindStringSubmatch(line); {
		case line == "":
			return headers, rest
		case match != nil:
			last = strings.ToLower(match[1])
			headers[last] = match[2]
		case last != "" && (line[0] == ' ' || line[0] == '\t'):
			headers[last] += line
		default:
			return headers, text
		}
		text = rest
	}
}

// multipart reads text if it is a MIME multipart, and reports whether it was.
func (r *reader) multipart(text string) bool {
	headers, body := splitHeaders(strings.TrimLeft(text, " \t\n"))
	kind, params, _ := mime.ParseMediaType(headers["content-type"])
	if !strings.HasPrefix(kind, "multipart/") || params["boundary"] == "" {
		return false
	}
	nodeadmReads := r.depth == 1 && strictlyValid(text, params["boundary"])
	var part *strings.Builder
	delimiter := "--" + params["boundary"]
	for line := range strings.Lines(body + "\n" + delimiter + "--") { // the closing one may be missing
		trimmed := strings.TrimRight(line, " \t\n")
		if trimmed != delimiter && trimmed != delimiter+"--" {
			if part != nil {
				part.WriteString(line)
			}
			continue
		}
		if part != nil {
			r.part(part.String(), nodeadmReads)
		}
		if trimmed != delimiter {
			break
		}
		part = &strings.Builder{}
	}
	return true
}

// strictlyValid reports whether Go's parser reads the whole message. That is the parser that nodeadm uses.
func strictlyValid(text, boundary string) bool {
	message, err := mail.ReadMessage(strings.NewReader(text))
	if err != nil || message.Header.Get("Content-Type") == "" {
		return false
	}
	for parts := multipart.NewReader(message.Body, boundary); ; {
		part, err := parts.NextPart()
		if err != nil {
			return errors.Is(err, io.EOF) && errors.Unwrap(err) == nil // a wrapped EOF is a missing boundary
		}
		if _, err := io.Copy(io.Discard, part); err != nil {
			return false
		}
	}
}

func (r *reader) part(text string, nodeadmReads bool) {
	headers, body := splitHeaders(text)
	data := []byte(body)
	if strings.EqualFold(strings.TrimSpace(headers["content-transfer-encoding"]), "quoted-printable") {
		data, _ = io.ReadAll(quotedprintable.NewReader(strings.NewReader(body)))
	}
	body, _ = r.unwrap(data)
	kind, _, _ := mime.ParseMediaType(headers["content-type"])
	isScript := strings.HasPrefix(kind, "text/x-shellscript") || kind == "text/cloud-boothook"
	switch {
	case r.facts.Unreadable != "":
	case strings.HasPrefix(kind, "multipart/"):
		r.document(text)
	case kind == nodeConfigType && nodeadmReads:
		r.nodeConfig(body)
	case kind == nodeConfigType:
		r.facts.NodeConfigIgnored = "nodeadm cannot parse the MIME around it: look for a blank line after each part's headers, " +
			"none before the first header, and the closing boundary"
	case kind == "text/cloud-config":
		r.cloudConfig(body)
	case isScript && !nodeConfigStart.MatchString(body):
		r.script(strings.TrimSpace(body))
	case strings.HasPrefix(kind, "text/x-include") || kind == "text/jinja2" || kind == "text/part-handler":
		r.facts.Opaque = true
	default:
		r.document(body)
	}
}

var nodeConfigStart = regexp.MustCompile(`^\s*(---\s*)?(apiVersion:\s*["']?node\.eks\.aws|kind:\s*["']?NodeConfig)`)
