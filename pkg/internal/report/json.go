package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

// writeJSON writes one list item a line, so that a large report is never held twice and greps well.
func writeJSON(w io.Writer, r *finding.Report, _ Options) error {
	out := bufio.NewWriterSize(w, 64<<10)
	run, err := json.Marshal(r.Run)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "{\"schema_version\":%d,\n\"run\":%s", r.SchemaVersion, run)
	err = errors.Join(
		writeList(out, "findings", r.Findings), writeList(out, "suppressed", r.Suppressed), writeList(out, "gaps", r.Gaps),
		writeList(out, "scanned", r.Scanned), writeList(out, "skipped", r.Skipped))
	fmt.Fprint(out, "}\n")
	return cmp.Or(out.Flush(), err)
}

func writeList[T any](out *bufio.Writer, name string, items []T) error {
	fmt.Fprintf(out, ",\n%q:[\n", name)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i := range items {
		if i > 0 {
			_ = out.WriteByte(',') // a bufio.Writer keeps its first error for Flush
		}
		if err := encoder.Encode(&items[i]); err != nil {
			return err
		}
	}
	return out.WriteByte(']')
}
