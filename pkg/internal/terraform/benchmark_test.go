package terraform

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// writeState writes a state in which one resource in ten is a certificate, and the others are policies of 5 KB.
func writeState(b *testing.B, size int) (path string, written int) {
	b.Helper()
	path = filepath.Join(b.TempDir(), "state")
	f, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer f.Close()
	w := bufio.NewWriter(f)
	policy := `"policy": "` + strings.Repeat(`{\"Effect\":\"Allow\",\"Action\":\"s3:GetObject\"},`, 100) + `"`
	certificate := `"domain_name": "example.com", "subject_alternative_names": ["a.example.com"], "private_key": "` + strings.Repeat("k", 1700) + `"`
	for i, separator := 0, `{"version": 4, "serial": 1, "resources": [`; written < size; i, separator = i+1, "," {
		resourceType, values := "aws_iam_policy", policy
		if i%10 == 0 {
			resourceType, values = "aws_acm_certificate", certificate
		}
		n, _ := fmt.Fprintf(w, `%s{"mode": "managed", "type": %q, "name": "r%d", "provider": "provider.aws",
"instances": [{"attributes": {"id": "%[3]d", "tags": {"team": "a"}, %s}, "sensitive_attributes": []}]}`, separator, resourceType, i, values)
		written += n
	}
	_, _ = w.WriteString("]}")
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
	return path, written
}

// BenchmarkReadState reports all the memory that the process has taken from the system, so the sizes ascend.
func BenchmarkReadState(b *testing.B) {
	for _, megabytes := range []int{10, 100} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			path, size := writeState(b, megabytes<<20)
			for b.Loop() {
				f, err := os.Open(path)
				if err != nil {
					b.Fatal(err)
				}
				source, err := Read(f)
				_ = f.Close()
				if err != nil || len(source.Resources) == 0 {
					b.Fatalf("no resources: %v", err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/byte")
			b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MB")
		})
	}
}
