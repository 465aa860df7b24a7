package inventory

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
)

// digestKey dies with the process, so that a saved digest cannot be used to guess a short secret.
var digestKey = []byte(rand.Text())

// Digest stands in for a text that may hold a secret. Two digests made by one process are equal when their texts are.
func Digest(text string) string {
	mac := hmac.New(sha256.New, digestKey)
	_, _ = io.WriteString(mac, text)
	return hex.EncodeToString(mac.Sum(nil)[:8])
}
