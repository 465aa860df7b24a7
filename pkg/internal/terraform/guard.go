package terraform

import (
	"bufio"
	"io"

	"github.com/driftwatch/driftwatch/pkg/internal/textfile"
)

const zipMagic = "PK\x03\x04"

// openObject returns the JSON object in r as UTF-8, held to a limit of size and one of nesting.
// If r does not start with an object, the error says what it holds instead.
func openObject(r io.Reader, maxSize int64) (io.Reader, error) {
	text := bufio.NewReaderSize(textfile.NewReader(&sizeGuard{r: r, left: maxSize}), 64<<10)
	for {
		c, err := text.ReadByte()
		if isReadFailure(err) {
			return nil, err
		}
		if err != nil {
			return nil, ErrEmpty
		}
		if isSpace(c) {
			continue
		}
		_ = text.UnreadByte() // cannot fail after a read
		if c != '{' {
			return nil, explainNonObject(text)
		}
		return &depthGuard{r: text}, nil
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// sizeGuard fails once too much has been read. It wraps each failure of its input as a readFailure.
type sizeGuard struct {
	r    io.Reader
	left int64
	// failure is given again on each later read, as the readers above this one may pass over an error once.
	failure error
}

func (g *sizeGuard) Read(p []byte) (int, error) {
	if g.failure != nil {
		return 0, g.failure
	}
	n, err := g.r.Read(p)
	g.left -= int64(n)
	if g.left < 0 {
		g.failure = readFailure{cause: ErrTooLarge}
		return 0, g.failure
	}
	if err != nil && err != io.EOF { // a wrapped EOF is a failure, not the end
		g.failure = readFailure{cause: err}
		return n, g.failure
	}
	return n, err
}

// depthGuard refuses deep nesting before the decoder sees it. It also shortens each run of white space to one byte,
// since the decoder would hold a run whole and scan it again after every read.
type depthGuard struct {
	r     io.Reader
	err   error
	depth int

	inString       bool
	afterBackslash bool
	afterSpace     bool
}

func (g *depthGuard) Read(p []byte) (int, error) {
	if g.err != nil {
		return 0, g.err
	}
	var n, kept int
	n, g.err = g.r.Read(p)
	for _, c := range p[:n] {
		space := false
		switch {
		case g.afterBackslash:
			g.afterBackslash = false
		case g.inString:
			g.inString = c != '"'
			g.afterBackslash = c == '\\'
		case c == '"':
			g.inString = true
		case c == '{' || c == '[':
			g.depth++
			if g.depth > maxDepth {
				g.err = errTooDeep
				return kept, g.err
			}
		case c == '}' || c == ']':
			g.depth--
		default:
			space = isSpace(c)
		}
		if !space || !g.afterSpace {
			p[kept] = c
			kept++
		}
		g.afterSpace = space
	}
	return kept, g.err
}
