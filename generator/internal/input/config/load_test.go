package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func siteWith(t *testing.T, settings string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "site")
	for name, content := range map[string]string{FileName: settings, "static/logo.svg": "", "js/echarts.js": "", "../outside.js": ""} {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../outside.js", filepath.Join(dir, "link.js")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestNoFileMeansDefaults(t *testing.T) {
	if got, problems := Check(t.TempDir(), anyQuery); len(problems) > 0 || !cmp.Equal(got, Default()) {
		t.Errorf("got %+v, %q", got, problems)
	}
}

func TestValuesAreTidied(t *testing.T) {
	got, problems := Check(siteWith(t, `
base_url = "https://example.com/b"
language = "pt_br"
links = [{url = "https://example.com/x"}]
theme = {accent = "#0AF", logo = "static/logo.svg"}
charts.runtime = "./js/echarts.js"`), anyQuery)
	want := Default()
	want.BaseURL, want.Language, want.Links = "https://example.com/b/", "pt-BR", []Link{{"example.com", "https://example.com/x"}}
	want.Theme.Accent, want.Theme.Logo, want.Charts.Runtime = "#00aaff", "logo.svg", "js/echarts.js"
	if diff := cmp.Diff(want, got); diff != "" || len(problems) > 0 {
		t.Error(diff, problems)
	}
}

func TestAWrongValueIsPlacedAndNotUsed(t *testing.T) {
	for settings, want := range map[string]string{
		`base_url = "example.com"`:               ":1:12: base_url is not an http or https address",
		`base_url = "https://a:b@example.com"`:   ":1:12: base_url is not",
		"[[links]]\nurl = 'javascript:alert(1)'": ":2:7: a link's url must be",
		`theme.accent = "red;}"`:                 "is not a colour",
		`theme.name = "../x"`:                    "is not the name of a folder",
		`theme.logo = "../benchsite.toml"`:       "leads out of the site",
		`theme.logo = "gone.svg"`:                "cannot be read",
		`charts.runtime = "../outside.js"`:       "leads out of the site",
		`charts.runtime = "link.js"`:             "cannot be read",
		`language = "<b>"`:                       "is not a language tag",
		`comfortable_tps = 0`:                    "must be above 0",
		`compare.threshold = -1`:                 "must not be negative",
		`compare.pairs = [{a = "x"}]`:            ":1:18: a pair needs two different runs",
		`baseurl = "https://example.com"`:        `did you mean "base_url"?`,
		`title = My site`:                        "put the value in quotes",
	} {
		got, problems := Check(siteWith(t, settings), anyQuery)
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%s: got %q", settings, problems)
		}
		safe := Default()
		if strings.HasPrefix(settings, "charts") {
			safe.Charts.Runtime = RuntimeNone // Whoever wants a local script does not want the CDN.
		}
		if diff := cmp.Diff(safe, got); diff != "" {
			t.Errorf("%s: %s", settings, diff)
		}
	}
}
