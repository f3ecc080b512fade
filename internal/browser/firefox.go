package browser

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"benchsite/internal/needs"
)

// firefoxPreferences turn off Firefox's own use of the network. What is left
// goes to a proxy at the given port, which is the test's server and refuses it.
const firefoxPreferences = `
user_pref("app.update.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
`

// firefoxProbe runs first in each page. It reports the page's errors or the
// value of an expression, and goes to the page that the server answers with.
const firefoxProbe = `<head><script>{
	const report = async (body) => location.assign(await (await fetch("/report", {method: "POST", body})).text());
	const errors = [];
	addEventListener("error", (e) => errors.push(e.message ?? "cannot load " + (e.target.src ?? e.target.href)), true);
	addEventListener("unhandledrejection", (e) => errors.push(e.reason));
	addEventListener("load", async () => {
		while (document.querySelector("[aria-busy=true]") && !errors.length) await new Promise((go) => setTimeout(go, 25));
		report(errors.join() || await (async () => %s)().catch(String));
	});
}</script>`

// InFirefox opens the pages of a folder in turn. It returns for each the errors
// of its scripts, or else the value of a JavaScript expression.
func InFirefox(tb testing.TB, dir, expression string, pages ...string) []string {
	tb.Helper()
	program := needs.Program(tb, "install Firefox, such as Debian's package firefox-esr", "firefox-esr")
	reports, next := make(chan string, len(pages)), make(chan string, len(pages))
	for _, page := range pages[1:] {
		next <- "/" + page
	}
	next <- "about:blank"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := filepath.Join(dir, r.URL.Path); {
		case r.URL.Host != "":
			http.Error(w, "no network", http.StatusForbidden)
		case r.URL.Path == "/report":
			report, _ := io.ReadAll(r.Body) // A short one fails the test.
			reports <- string(report)
			fmt.Fprint(w, <-next)
		case filepath.Ext(path) == ".html":
			page, _ := os.ReadFile(path) // A missing one never reports.
			_, _ = w.Write(bytes.Replace(page, []byte("<head>"), fmt.Appendf(nil, firefoxProbe, expression), 1))
		default:
			http.ServeFile(w, r, path)
		}
	}))
	defer server.Close()

	profile := tb.TempDir()
	port := (&url.URL{Host: server.Listener.Addr().String()}).Port()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, port), 0o600); err != nil {
		tb.Fatal(err)
	}
	ctx, stop := context.WithTimeout(tb.Context(), 2*patience)
	defer stop()
	var output bytes.Buffer
	firefox := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, server.URL+"/"+pages[0])
	firefox.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	firefox.Stderr, firefox.WaitDelay = &output, 10*time.Second
	firefox.Cancel = func() error { return firefox.Process.Signal(syscall.SIGTERM) }
	if err := firefox.Start(); err != nil {
		tb.Fatal(err)
	}
	var got []string
	for len(got) < len(pages) && ctx.Err() == nil {
		select {
		case report := <-reports:
			got = append(got, report)
		case <-ctx.Done():
		}
	}
	stop()
	if err := firefox.Wait(); len(got) < len(pages) {
		tb.Fatalf("Firefox did not finish %s: %v\n%s", pages[len(got)], err, &output)
	}
	return got
}
