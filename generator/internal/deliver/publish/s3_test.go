package publish

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"benchsite/internal/s3test"
)

func s3At(t *testing.T, endpoint, prefix string) *S3 {
	t.Helper()
	target, err := ParseS3("s3://"+s3test.Bucket+"/"+prefix, endpoint)
	if err != nil {
		t.Fatal(err)
	}
	target.attempts = 1
	return target
}

func TestS3(t *testing.T) {
	s3test.UseKeys(t.Setenv)
	server := s3test.Start(t)
	places := 0
	newPlace := func(t *testing.T) place {
		places++
		prefix := fmt.Sprintf("site%d/", places)
		return place{
			publisher: s3At(t, server.URL, prefix),
			read:      func() files { return server.Files(t, prefix) },
			write:     func(path, content string) { server.Put(t, prefix+path, content) },
		}
	}
	testGuarantees(t, newPlace)

	t.Run("headers", func(t *testing.T) {
		mustPublish(t, s3At(t, server.URL, "headers"), siteOf("a", "x"))
		for path, headers := range map[string][2]string{
			"index.html":                 {"text/html; charset=utf-8", revalidate},
			"assets/site.aaaaaaaaaa.css": {"text/css; charset=utf-8", cacheForEver},
		} {
			info, err := server.Client.StatObject(t.Context(), s3test.Bucket, "headers/"+path, minio.StatObjectOptions{})
			if err != nil {
				t.Fatal(err)
			}
			want(t, path, [2]string{info.ContentType, info.Metadata.Get("Cache-Control")}, headers)
		}
	})

	t.Run("a no-op writes nothing, also where ETags are not MD5s", func(t *testing.T) {
		mustPublish(t, s3At(t, server.URL, "noop"), siteOf("a", "x"))
		readOnly := s3At(t, cutOff(t, server.URL, 0).URL, "noop")
		mustPublish(t, readOnly, siteOf("a", "x"))
		b, err := readOnly.connect(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		const emptyMD5 = "d41d8cd98f00b204e9800998ecf8427e"
		for digest, same := range map[string]bool{emptyMD5: true, "other": false} {
			got, err := b.holds(t.Context(), object{etag: "encrypted"}, file{path: ".nojekyll", md5: digest})
			if err != nil || got != same {
				t.Errorf("holds(%s) = %v, %v", digest, got, err)
			}
		}
	})

	t.Run("neighbours are out of a manifest's reach", func(t *testing.T) {
		for _, prefix := range []string{"docs", "docs2", "docs/inner"} {
			mustPublish(t, s3At(t, server.URL, prefix), siteOf("a", "x"))
		}
		before := server.Files(t, "docs")
		server.Put(t, "docs/"+ManifestName, strings.Replace(before["/"+ManifestName], "[", `["../docs2/index.html", "inner/index.html",`, 1))
		mustPublish(t, s3At(t, server.URL, "docs"), siteOf("a", "x"))
		want(t, "bucket", server.Files(t, "docs"), before)
	})

	t.Run("cut off after each write", func(t *testing.T) {
		for writes, finished := 0, false; !finished; writes++ {
			p := newPlace(t)
			mustPublish(t, p, siteOf("a", "x", "y"))
			proxy := cutOff(t, server.URL, writes)
			_, err := tryPublish(t, s3At(t, proxy.URL, p.publisher.(*S3).prefix), siteOf("b", "x", "z"), Options{})
			proxy.Close() // Waits for the writes that it let through.
			if finished = err == nil; finished && writes < 10 {
				t.Fatalf("finished in %d writes", writes)
			}
			crawl(t, p.read(), "index.html", map[string]bool{})
			// The sources have changed again by the time of the next publish.
			mustPublish(t, p, siteOf("c", "x"))
			p.mustHold(t, siteOf("c", "x"))
		}
	})

	t.Run("mistakes", func(t *testing.T) {
		target := s3At(t, server.URL, "mistakes")
		target.bucket = "absent"
		_, err := tryPublish(t, target, siteOf("a", "x"), Options{})
		wantError(t, err, "create the bucket")
		t.Setenv("AWS_SECRET_ACCESS_KEY", "mistyped")
		_, err = tryPublish(t, s3At(t, server.URL, "mistakes"), siteOf("a", "x"), Options{})
		wantError(t, err, "check the credentials")
	})

	parent := t
	t.Run("the server is killed midway", func(t *testing.T) {
		p := newPlace(t)
		mustPublish(t, p, siteOf("a", "x", "y"))
		_, err := tryPublish(t, p, siteOf("b", "x", "z"), Options{Progress: func(done, _ int) {
			if done == 3 {
				server.Kill()
			}
		}})
		wantError(t, err, "run it again to finish")
		server.Restart(parent)
		crawl(t, p.read(), "index.html", map[string]bool{})
		want(t, "files left to add", len(mustPublish(t, p, siteOf("b", "x", "z")).Add), 0)
		p.mustHold(t, siteOf("b", "x", "z"))
	})
}

// cutOff returns a proxy that fails every write after the first few.
func cutOff(t *testing.T, server string, writes int) *httptest.Server {
	t.Helper()
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(address)
	var seen atomic.Int64
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead && seen.Add(1) > int64(writes) {
			http.Error(w, "gone", http.StatusServiceUnavailable)
			return
		}
		proxy.ServeHTTP(w, r.WithContext(t.Context()))
	}))
	t.Cleanup(front.Close)
	return front
}

// crawl fails if a link that can be reached from path leads nowhere.
func crawl(t *testing.T, site files, path string, seen map[string]bool) {
	t.Helper()
	content, ok := site[path]
	if !ok {
		t.Fatalf("%s is linked to and missing", path)
	}
	seen[path] = true
	for line := range strings.SplitSeq(content, "\n") {
		if link, ok := strings.CutPrefix(line, "-> "); ok && !seen[link] {
			crawl(t, site, link, seen)
		}
	}
}

func TestParseS3(t *testing.T) {
	const endpoint = "http://127.0.0.1:9000"
	for address, canonical := range map[string]string{"s3://bucket": "s3://bucket/", "s3://bucket//a/b/": "s3://bucket/a/b/"} {
		target, err := ParseS3(address, endpoint)
		if err != nil {
			t.Fatal(err)
		}
		want(t, address, target.String(), canonical)
	}
	for _, c := range []struct{ address, endpoint, message string }{
		{"bucket/prefix", endpoint, "s3://BUCKET/PREFIX"},
		{"s3://key:secret@bucket", endpoint, `"s3://bucket" is not`},
		{"s3://bucket/a/../b", endpoint, "not a plain prefix"},
		{"s3://bucket", endpoint + "/bucket", "without the bucket"},
		{"s3://bucket", "http://key:secret@127.0.0.1", "holds credentials"},
	} {
		_, err := ParseS3(c.address, c.endpoint)
		wantError(t, err, c.message)
		want(t, "secret shown", strings.Contains(err.Error(), "secret"), false)
	}
}

func TestCredentials(t *testing.T) {
	s3test.Isolate(t)
	for _, source := range credentialSources() {
		if _, remote := source.(*credentials.IAM); remote {
			t.Fatal("AWS_EC2_METADATA_DISABLED is ignored")
		}
	}
	accessKey := func() (string, error) {
		keys, err := findCredentials(t.Context(), credentialSources())
		if err != nil {
			return "", err
		}
		value, err := keys.GetWithContext(nil)
		return value.AccessKeyID, err
	}
	_, err := accessKey()
	wantError(t, err, "no S3 credentials found; set AWS_ACCESS_KEY_ID")

	shared := filepath.Join(t.TempDir(), "credentials")
	if err := os.WriteFile(shared, []byte("[site]\naws_access_key_id = filed\naws_secret_access_key = s\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", shared)
	t.Setenv("AWS_PROFILE", "sight")
	_, err = accessKey()
	wantError(t, err, `profile "sight" cannot be used`)
	t.Setenv("AWS_PROFILE", "site")
	key, _ := accessKey()
	want(t, "key of the profile", key, "filed")

	t.Setenv("AWS_ACCESS_KEY_ID", "exported")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "s")
	key, _ = accessKey()
	want(t, "key of the environment", key, "exported")
}

func writeAWSConfig(t *testing.T, text string) {
	t.Helper()
	s3test.Isolate(t)
	if err := os.WriteFile(os.Getenv("AWS_CONFIG_FILE"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestUnusableProfileIsNamed(t *testing.T) {
	const keys = "aws_access_key_id = a\naws_secret_access_key = hush\n"
	for config, cause := range map[string]string{
		"[default]\nrole_arn = r\nsource_profile = b\n[profile b]\n" + keys: `profile "default" cannot be used: benchsite does not assume its role_arn`,
		"[default]\nrole_arn = r\n" + keys:                                  "role_arn",
		"[default]\naws_secret_access_key = hush\n":                         "must both be set",
		"[default]\naws_secret_access_key hush\n":                           "cannot be read",
		"[default]\nservices = gone\n" + keys:                               "has no [services gone]",
	} {
		writeAWSConfig(t, config)
		_, err := findCredentials(t.Context(), credentialSources())
		wantError(t, err, cause)
		want(t, "secret shown", strings.Contains(err.Error(), "hush"), false)
	}
}

func TestProfileEndpoint(t *testing.T) {
	const right, wrong = "endpoint_url = http://127.0.0.1:1\n", "endpoint_url = http://127.0.0.1:2\n"
	for _, config := range []string{
		"[default]\n" + wrong + "[profile site]\n" + right,
		"[profile site]\ns3 =\n  " + right,
		"[profile site]\nservices = own\n" + wrong + "[services own]\ns3 =\n  " + right + "sts =\n  " + wrong,
	} {
		writeAWSConfig(t, config)
		t.Setenv("AWS_PROFILE", "site")
		want(t, config, s3At(t, "", "").endpoint.Host, "127.0.0.1:1")
		t.Setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:3")
		want(t, "endpoint of the environment", s3At(t, "", "").endpoint.Host, "127.0.0.1:3")
	}
}
