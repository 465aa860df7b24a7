package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const (
	// quietStart keeps a short run silent.
	quietStart = time.Second
	// logEvery is how often a line is written where there is no terminal to redraw one.
	logEvery = 15 * time.Second
)

// progress shows how many jobs are done.
type progress struct {
	out        io.Writer
	isTerminal bool
	next       time.Time
	drawn      bool
}

func newProgress(out io.Writer) *progress {
	_, isTerminal := terminal(out)
	if isTerminal {
		return &progress{out: out, isTerminal: true, next: time.Now().Add(quietStart)}
	}
	return &progress{out: out, next: time.Now().Add(logEvery)}
}

// terminal returns the width of w, if it is a terminal.
func terminal(w io.Writer) (width int, ok bool) {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

func (p *progress) show(done, total int) {
	switch {
	case time.Now().Before(p.next):
	case p.isTerminal:
		fmt.Fprintf(p.out, "\r%d of %d accounts and sources done", done, total)
		p.drawn = true
	default:
		fmt.Fprintf(p.out, "driftwatch: %d of %d accounts and sources done\n", done, total)
		p.next = time.Now().Add(logEvery)
	}
}

func (p *progress) clear() {
	if p.drawn {
		fmt.Fprintf(p.out, "\r%60s\r", "")
	}
}
