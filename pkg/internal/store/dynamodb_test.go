package store

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/google/go-cmp/cmp"
)

// version1Row is an item as the first release wrote it. It is never written anew.
const version1Row = `{"kind": {"S": "alert"}, "key": {"S": "a"}, "format_version": {"N": "1"},
	"revision": {"N": "2992455254249012"}, "data": {"S": "{\"severity\":\"high\"}"}}`

// pauses counts the waits between attempts, and makes each take no time.
type pauses int

func (p *pauses) BackoffDelay(int, error) (time.Duration, error) {
	*p++
	return 0, nil
}

// tableAnswering returns a table whose calls get these answers in turn, and the bodies of the requests.
func tableAnswering(t *testing.T, answers ...string) (*Table, <-chan []byte) {
	requests := make(chan []byte, len(answers))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := answers[len(requests)]
		body, _ := io.ReadAll(r.Body)
		requests <- body
		_, _ = io.WriteString(w, answer)
	}))
	t.Cleanup(server.Close)
	return NewTable(aws.Config{
		Region:       "us-east-1",
		BaseEndpoint: &server.URL,
		Credentials:  credentials.NewStaticCredentialsProvider("made-up", "made-up", ""),
	}, "ledger"), requests
}

func TestAnItemOfVersion1IsReadAfterAPauseForUnreadKeys(t *testing.T) {
	table, _ := tableAnswering(t,
		`{"UnprocessedKeys": {"ledger": {"Keys": [{"kind": {"S": "alert"}, "key": {"S": "a"}}]}}}`,
		`{"Responses": {"ledger": [`+version1Row+`]}}`)
	var paused pauses
	table.backoff = &paused
	items, err := table.Get(t.Context(), "alert", "a")
	if a := items["a"]; err != nil || a.Revision != 2992455254249012 || string(a.Data) != `{"severity":"high"}` || paused != 1 {
		t.Errorf("got %s at %d, %v, after %d pauses", a.Data, a.Revision, err, paused)
	}
}

func TestAnItemIsWrittenInTheFormOfVersion1(t *testing.T) {
	table, requests := tableAnswering(t, `{}`)
	revision, err := table.Put(t.Context(), "alert", "a", 0, json.RawMessage(`{"severity":"high"}`))
	if err != nil {
		t.Fatal(err)
	}
	var got struct{ Item map[string]map[string]string }
	var want map[string]map[string]string
	if err := errors.Join(json.Unmarshal(<-requests, &got), json.Unmarshal([]byte(version1Row), &want)); err != nil {
		t.Fatal(err)
	}
	want["revision"]["N"] = strconv.FormatInt(revision, 10)
	if diff := cmp.Diff(want, got.Item); diff != "" {
		t.Error(diff)
	}
}

func TestADamagedOrNewerItemIsRefused(t *testing.T) {
	for _, tc := range []struct{ old, new, naming string }{
		{old: `{"N": "2992455254249012"}`, new: `{"S": "soon"}`, naming: "damaged"},
		{old: `"revision"`, new: `"edited"`, naming: "no revision"},
		{old: `{"N": "1"}`, new: `{"N": "99"}`, naming: "upgrade driftwatch"},
	} {
		table, _ := tableAnswering(t, `{"Items": [`+strings.Replace(version1Row, tc.old, tc.new, 1)+`]}`)
		if _, err := table.List(t.Context(), "alert"); err == nil || !strings.Contains(err.Error(), tc.naming) {
			t.Errorf("with %s: got %v, want it to name %q", tc.new, err, tc.naming)
		}
	}
}
