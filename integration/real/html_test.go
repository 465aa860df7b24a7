//go:build real

package real

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/driftwatch/driftwatch/integration/internal/awsfake"
	"github.com/driftwatch/driftwatch/pkg/cli"
)

var screenshots = flag.String("screenshots", "", "a folder for report.png and report-dark.png, pictures of the demo's page")

// browserTab is a report, open in headless Chromium.
type browserTab struct {
	t   *testing.T
	ctx context.Context
}

// openReport runs the CLI, and opens the page that it prints.
func openReport(t *testing.T, args ...string) browserTab {
	t.Helper()
	var page, stderr bytes.Buffer
	if status := cli.Main(t.Context(), append(args, "--format", "html"), &page, &stderr); page.Len() == 0 {
		t.Fatalf("exit %d and no page: %s", status, &stderr)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page.Bytes()) }))
	t.Cleanup(server.Close)

	path, err := exec.LookPath("chromium")
	must(t, err)
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for name := range strings.FieldsSeq("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync hide-scrollbars") {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1200, 1030), chromedp.Navigate(server.URL)))
	return browserTab{t, ctx}
}

// eval returns the value of a JavaScript expression, as text.
func (b browserTab) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(b.t, err)
	return value
}

func (b browserTab) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

func (b browserTab) click(selector string) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, chromedp.Click(chromedp.CSS(selector))))
}

func (b browserTab) search(text string) {
	b.t.Helper()
	b.click("#reset")
	must(b.t, chromedp.Do(b.ctx, chromedp.SendKeys(chromedp.CSS("#search"), text)))
}

// pasted returns what the clipboard holds, by pasting it into a new text box.
func (b browserTab) pasted() string {
	b.t.Helper()
	b.eval(`document.body.appendChild(document.createElement("textarea")).focus()`)
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	must(b.t, err)
	return b.eval("document.activeElement.value")
}

func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).textContent", selector)
}

func TestHTMLFilters(t *testing.T) {
	aws := newAWS(t)
	aws.Home().Certificate("expired.example.com").Imported().NotAfter = aws.Days(-1)
	aws.Home().Certificate("names.example.com", "b.example.com", "a.example.com")
	b := openReport(t, "scan")
	const count = "#findings-count"
	b.want(textOf(count), "1 of 2")
	b.want(countOf("#findings .info"), "0")
	b.click("#total-info")
	b.want(textOf(count), "2 of 2")
	b.click("#reset")
	b.click("#rows .info")
	b.want(textOf(count), "1 of 2")
	b.want(countOf("#findings .info"), "1")
	b.search("nothing-is-called-this")
	b.want(textOf(count), "0 of 2")

	b = openReport(t, "demo")
	b.click(`#rows .clean[title*="addon-untolerated-taint"]`) // another account has this finding
	b.want(countOf("#findings details"), "0")
	b.click(`#rows .critical[title*="addon-untolerated-taint"]`)
	b.want(countOf("#findings details"), "1")
}

func TestHTMLCopiesAFix(t *testing.T) {
	for name, setup := range map[string]string{"clipboard": "delete Document.prototype.execCommand", "fallback": "delete Navigator.prototype.clipboard"} {
		t.Run(name, func(t *testing.T) {
			b := openReport(t, "demo")
			b.want(setup, "true")
			b.search("update-addon")
			b.click("#findings summary")
			b.click("#findings .copy")
			must(t, chromedp.Do(b.ctx, chromedp.WaitVisible(chromedp.Search(`//button[text()="Copied"]`))))
			if got, want := b.pasted(), b.eval(textOf("#findings pre")); got != want || !strings.Contains(got, "aws eks update-addon") {
				t.Errorf("pasted %q, want %q", got, want)
			}
		})
	}
}

func TestHTMLKeepsNamesAsTextAndGapsApartFromClean(t *testing.T) {
	const hostile = `</script><img src=x onerror=window.injected=1><script>window.injected=1</script><!--`
	aws := newAWS(t)
	aws.Home().Certificate(hostile).Imported().NotAfter = aws.Days(-1)
	aws.Fail(awsfake.Fault{Op: "eks:ListClusters", How: awsfake.Deny})
	b := openReport(t, "scan")
	b.search("onerror")
	b.click("#findings summary")
	if text := b.eval(textOf("#findings")); !strings.Contains(text, hostile) {
		t.Errorf("the name is not shown as it is: %q", text)
	}
	b.want(countOf("img"), "0")
	b.want(countOf("script"), "2")
	b.want("window.injected", "undefined")
	// The policy is the second guard: it stops any script but the page's own.
	b.eval(`document.body.append(Object.assign(document.createElement("script"), {textContent: "window.injected=1"}))`)
	b.want("window.injected", "undefined")

	b.want(countOf(`#rows .clean[title*="addon-"]`), "0")
	b.click(`#rows .gap[title*="addon-"]`)
	b.want(textOf("#gaps .badge"), "access-denied")
	b.want(countOf("#findings details"), "0")
}

func TestHTMLStaysSmallWithTenThousandFindings(t *testing.T) {
	aws := newAWS(t)
	for i := range 10_000 {
		aws.Home().Certificate(fmt.Sprintf("host-%05d.example.com", i)).Imported().NotAfter = aws.Days(-1)
	}
	b := openReport(t, "scan")
	b.want(textOf("#findings-count"), "10,000 of 10,000")
	b.want(countOf("#findings details"), "100")
	b.want(countOf("*")+" < 1500", "true")
	b.click("#findings-more")
	b.want(countOf("#findings details"), "200")
	b.search("HOST-09876")
	b.want(textOf("#findings-count"), "1 of 10,000")
	b.want(textOf("#findings")+`.includes("host-09876.example.com")`, "true")
}

func TestHTMLIsLightAndDark(t *testing.T) {
	b := openReport(t, "demo")
	b.click("#findings summary")
	for _, theme := range []struct{ scheme, background, file string }{
		{"light", "rgb(246, 247, 249)", "report.png"}, {"dark", "rgb(15, 19, 25)", "report-dark.png"},
	} {
		b.eval(fmt.Sprintf("(scrollTo(0, 0), document.documentElement.style.colorScheme = %q)", theme.scheme))
		b.want("getComputedStyle(document.body).backgroundColor", theme.background)
		if *screenshots != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			must(t, err)
			must(t, os.WriteFile(filepath.Join(*screenshots, theme.file), picture, 0o600))
		}
	}
}
