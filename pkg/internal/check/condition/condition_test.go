package condition

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/check/checktest"
)

func TestFailedCondition(t *testing.T) { checktest.Run(t, FailedCondition) }
