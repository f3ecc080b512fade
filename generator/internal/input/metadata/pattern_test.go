package metadata

import (
	"fmt"
	"testing"
)

func TestPatterns(t *testing.T) {
	for _, test := range []struct{ files, regex, path, want string }{
		{files: "{model}__{backend}__*", path: "a/m-7b__rocm_7__x__y.log", want: "map[backend:rocm_7 model:m-7b]"},
		{files: "*_{x}_*", path: "a_bb_c_d.json", want: "map[x:bb]"},
		{files: "*-{x}.json", path: "a-b-c.json", want: "map[x:c]"},
		{files: "*/{gpu}/*.json", path: "v1/h200/r.json", want: "map[gpu:h200]"},
		{files: "*/{gpu}/*.json", path: "deep/v1/h200/r.json"},
		{files: "**/{gpu}/*.json", path: "deep/v1/h200/r.json", want: "map[gpu:h200]"},
		{files: "tp{n}/", path: "a/tp4/b/r.json", want: "map[n:4]"},
		{files: "/x-*", path: "a/x-1.json"},
		{files: "{vllm,sgl}-c[0-9]?{tail}.json", path: "sgl-c16.json", want: "map[]"},
		{files: "{vllm,sgl}-*", path: "trt-1.json"},
		{files: "[!a]*", path: "a.json"},
		{files: `a\*+(b).json`, path: "a*+(b).json", want: "map[]"},
		{files: "{m}/{m}-*", path: "a/a-1.json", want: "map[m:a]"},
		{files: "{m}/{m}-*", path: "a/b-1.json"},
		{files: "größe-{n}.md", path: "größe-7.md", want: "map[n:7]"},
		{regex: `^(?P<model>.+?)_c\d+`, path: "a/b/m_c8.json", want: "map[model:m]"},
		{regex: `(?i)^(?<gpu>[^/]+)/(?:TP(?<tp>\d))?`, path: "h100/tp2.json", want: "map[gpu:h100 tp:2]"},
		{regex: `old|new`, path: "other.json"},
	} {
		p, err := filesPattern(test.files)
		if test.regex != "" {
			p, err = regexPattern(test.regex)
		}
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if values, _, ok := p.captures(test.path, true); ok {
			got = fmt.Sprint(values)
		}
		if got != test.want {
			t.Errorf("%s on %s: got %q, want %q", p.Text, test.path, got, test.want)
		}
	}
}
