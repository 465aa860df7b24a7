package terraform

import (
	"bufio"
	"errors"
	"io"

	"github.com/driftwatch/driftwatch/pkg/internal/textfile"
)

// open returns r as UTF-8 that is held to the limits of size and nesting.
func open(r io.Reader, limit int64) (io.Reader, error) {
	const zipMagic = "PK\x03\x04"
	buffered := bufio.NewReaderSize(&sizeGuard{r: r, left: limit}, 64<<10)
	head, err := buffered.Peek(len(zipMagic))
	if failed, ok := errors.AsType[readFailure](err); ok {
		return nil, failed.cause
	}
	if string(head) == zipMagic {
		return nil, ErrBinaryPlan
	}
	return &depthGuard{r: textfile.NewReader(buffered)}, nil
}

type sizeGuard struct {
	r    io.Reader
	left int64
}

func (g *sizeGuard) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if g.left -= int64(n); g.left < 0 {
		return 0, readFailure{ErrTooLarge}
	}
	if err != nil && err != io.EOF { // a wrapped EOF is a failure, not the end
		err = readFailure{err}
	}
	return n, err
}

// depthGuard refuses deep nesting before the decoder sees it. It also shortens each run of white space to one byte,
// since the decoder would hold a run whole and scan it again after every read.
type depthGuard struct {
	r                        io.Reader
	err                      error
	depth                    int
	quoted, escaped, inSpace bool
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
		case g.escaped:
			g.escaped = false
		case g.quoted:
			g.quoted, g.escaped = c != '"', c == '\\'
		case c == '"':
			g.quoted = true
		case c == '{' || c == '[':
			if g.depth++; g.depth > maxDepth {
				g.err = errTooDeep
				return kept, g.err
			}
		case c == '}' || c == ']':
			g.depth--
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
			space = true
		}
		if !space || !g.inSpace {
			p[kept] = c
			kept++
		}
		g.inSpace = space
	}
	return kept, g.err
}
