//go:build real

package real

import (
	"net"
	"os"
	"testing"
)

// startMoto starts an empty moto server, points this process and its children at it, and returns its URL.
func startMoto(t testing.TB) string {
	port := freePort(t)
	url := "http://127.0.0.1:" + port
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": url, "AWS_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing", "AWS_SESSION_TOKEN": "", "AWS_PROFILE": "",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"MOTO_ACM_VALIDATION_WAIT": "0",
		"PYTHONHASHSEED":           "1", // decides the order of a certificate's names
	} {
		t.Setenv(name, value)
	}
	must(t, os.Unsetenv("AWS_PROFILE")) // botocore takes an empty one for a name; Setenv above restores it
	start(t, tool(t, "moto", "moto_server"), "-H", "127.0.0.1", "-p", port)
	eventually(t, "moto", func() error {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+port)
		if err != nil {
			return err
		}
		return connection.Close()
	})
	return url
}
