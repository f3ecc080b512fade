package publish

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// stalling returns a server that starts each answer as begin does, and never ends it.
func stalling(t *testing.T, begin func(http.ResponseWriter, *http.Request) (stall bool)) string {
	t.Helper()
	ended := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if begin(w, r) {
			<-ended
		}
	}))
	t.Cleanup(func() {
		close(ended)
		server.Close()
	})
	return server.URL
}

func TestAStalledS3ServerEndsThePublish(t *testing.T) {
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "secret", "AWS_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true",
	} {
		t.Setenv(name, value)
	}
	for name, begin := range map[string]func(http.ResponseWriter, *http.Request) bool{
		"before the answer": func(http.ResponseWriter, *http.Request) bool { return true },
		"within the answer": func(w http.ResponseWriter, _ *http.Request) bool {
			fmt.Fprint(w, "<ListBucketResult>")
			return http.NewResponseController(w).Flush() == nil
		},
		"in an upload": func(w http.ResponseWriter, r *http.Request) bool {
			_, _ = io.WriteString(w, "<ListBucketResult></ListBucketResult>")
			return r.Method == http.MethodPut
		},
	} {
		t.Run(name, func(t *testing.T) {
			target := s3At(t, stalling(t, begin), "site")
			target.stallLimit = 300 * time.Millisecond
			if _, err := tryPublish(t, target, siteOf("a", "x"), Options{}); err == nil || !strings.Contains(err.Error(), "stopped answering") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAStalledGitServerEndsThePublish(t *testing.T) {
	git := newRunner(t.TempDir())
	git.answerLimit = 300 * time.Millisecond
	address := stalling(t, func(http.ResponseWriter, *http.Request) bool { return true })
	if _, err := git.git(t.Context(), "ls-remote", address); err == nil || !strings.Contains(err.Error(), "did not end") {
		t.Errorf("got %v", err)
	}
}
