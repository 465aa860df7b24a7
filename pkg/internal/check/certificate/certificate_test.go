package certificate

import (
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/check/checktest"
)

func TestExpiring(t *testing.T) { checktest.Run(t, Expiring) }

func TestSANOrder(t *testing.T) { checktest.Run(t, SANOrder) }

func TestReplacement(t *testing.T) { checktest.Run(t, Replacement) }
