package awsx

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"testing"

	"github.com/aws/smithy-go"

	"github.com/driftwatch/driftwatch/pkg/finding"
)

func TestClassify(t *testing.T) {
	api := func(code, message string) error { return &smithy.GenericAPIError{Code: code, Message: message} }
	for _, tc := range []struct {
		err    error
		reason finding.Reason
		detail string
	}{
		{api("AccessDeniedException", "no"), finding.AccessDenied, "autoscaling:List: AccessDeniedException: no"},
		{api("UnauthorizedOperation", "no.\n Encoded authorization failure message: abc"), finding.AccessDenied, "autoscaling:List: UnauthorizedOperation: no."},
		{api("AccessDenied", "no service control policy allows it"), finding.SCPDenied, "autoscaling:List: AccessDenied: no service control policy allows it"},
		{api("TooManyRequestsException", "slow"), finding.Throttled, "autoscaling:List: TooManyRequestsException: slow"},
		{api("InternalFailure", "oops"), finding.Error, "autoscaling:List: InternalFailure: oops"},
		{fmt.Errorf("sending: %w", context.DeadlineExceeded), finding.Timeout, "autoscaling:List: no answer in time"},
		{context.Canceled, finding.Timeout, "autoscaling:List: the scan was interrupted"},
		{&url.Error{Op: "Get", URL: "https://host/?token=x", Err: errors.New("refused")}, finding.Error, "autoscaling:List: refused"},
		{&smithy.OperationError{ServiceID: "STS", OperationName: "AssumeRole", Err: api("AccessDenied", "no")}, finding.AccessDenied, "sts:AssumeRole: AccessDenied: no"},
	} {
		got := Classify(&smithy.OperationError{ServiceID: "Auto Scaling", OperationName: "List", Err: tc.err})
		if got.Reason != tc.reason || got.Detail != tc.detail {
			t.Errorf("%v: got %s %q, want %s %q", tc.err, got.Reason, got.Detail, tc.reason, tc.detail)
		}
	}
}
