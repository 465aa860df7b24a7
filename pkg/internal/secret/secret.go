// Package secret lets two texts be compared without keeping either.
//
// User data and an add-on's settings may hold passwords, and drift must still say that they differ. So each is reduced
// to a keyed hash as soon as it is read. The key dies with the process, so that a hash in a saved inventory cannot be
// used to guess a short secret.
package secret

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
)

// Hidden starts a value that is a Hash, and that must not be shown as if it were the value itself.
const Hidden = "hidden:"

var hashKey = []byte(rand.Text())

// Hash stands in for a text that may hold a secret. Two hashes made by one process are equal when their texts are.
func Hash(text string) string {
	mac := hmac.New(sha256.New, hashKey)
	_, _ = io.WriteString(mac, text) // a hash never fails to take more
	return hex.EncodeToString(mac.Sum(nil)[:8])
}
