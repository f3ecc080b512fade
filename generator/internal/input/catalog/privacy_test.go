package catalog

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

const planted = "x HF_TOKEN=pl4nted http://10.1.2.3/ /home/pl4nted/m"

// plant fills every free text under a value, with one item in each list.
func plant(v reflect.Value, depth int) {
	switch {
	case !v.CanSet() || depth > 6:
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(planted)
	case v.Type() == reflect.TypeFor[map[string]float64]():
		v.Set(reflect.ValueOf(map[string]float64{planted: 1}))
	case v.Kind() == reflect.Map:
		v.Set(reflect.ValueOf(map[string]string{planted: planted}))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		plant(v.Index(0), depth+1)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			plant(field, depth+1)
		}
	}
}

func wantClean(t *testing.T, published any) {
	t.Helper()
	data, err := json.Marshal(published)
	if err != nil || strings.Contains(string(data), "pl4nted") || strings.Contains(string(data), "10.1.2.3") || !strings.Contains(string(data), "REDACTED") {
		t.Errorf("%v in %s", err, data)
	}
}

func TestEveryTextOfARunIsMasked(t *testing.T) {
	var r run.Run
	plant(reflect.ValueOf(&r).Elem(), 0)
	_, found := privacy.HideRecord(mask.Words{}, &r, false)
	wantClean(t, []any{r, privacy.Describe(found)})
}

func TestEveryKeyOfMetadataIsMasked(t *testing.T) {
	var toml strings.Builder
	for key := range strings.FieldsSeq(`id title tags baseline notes model.name model.repo model.revision model.served hardware.type hardware.gpu
		hardware.cpu hardware.os hardware.driver engine.name engine.version engine.quantization engine.backend engine.repository engine.build
		launch.env.A extra.a`) {
		fmt.Fprintf(&toml, "%s = %q\n", key, planted)
	}
	toml.WriteString("launch.command = 'vllm serve m --api-key pl4nted'\nlaunch.env.MY_SECRET = 'pl4nted'\nextra.'Admin password' = 'pl4nted'")
	c := files{"x.json": matrix(1), "x.toml": toml.String()}.load(t)
	wantClean(t, c)
	if masked := strings.Join(c.Origins[c.Runs[0].ID].Masked, "\n"); !strings.Contains(masked, "the value of --api-key in launch.command") {
		t.Errorf("reported %s", masked)
	}
}

func TestAVariableThatHoldsASecretIsMasked(t *testing.T) {
	wantClean(t, files{
		"defaults.toml": "launch.env.K = 'pl4nted'", "x.toml": "launch.command = 'vllm serve m --api-key $K'", "x.json": matrix(1),
	}.only(t))
}

func TestWhatOneRunHidesStaysInAnother(t *testing.T) {
	c := files{
		"defaults.toml": "extra.Room = 'attic'\ntags = ['attic']",
		"attic-a.json":  matrix(1), "attic-a.toml": "launch.command = 'ssh attic vllm serve m'",
		"b.json": matrix(2),
	}.load(t)
	hidden, other := c.Find("host-a"), c.Find("b")
	if hidden == nil || other == nil {
		t.Fatalf("the ids are %q", c.IDs())
	}
	if got := fmt.Sprint(hidden.Extra, hidden.Tags, other.Extra, other.Tags); got != "[{Room HOST}] [HOST] [{Room attic}] [attic]" {
		t.Errorf("got %s", got)
	}
}

func TestASecretIsMaskedInEveryRun(t *testing.T) {
	for name, source := range map[string]files{
		"a run":               {"a.json": matrix(1), "a.toml": "launch.command = 'vllm serve m --api-key pl4nted+Key'"},
		"a draft":             {"a.json": matrix(1), "a.toml": "draft = true\nlaunch.args = '--api-key pl4nted+Key'"},
		"a draft's variable":  {"a.json": matrix(1), "a.toml": "draft = true\nlaunch = {command = 'vllm serve m --api-key $K', env.K = 'pl4nted+Key'}"},
		"a line left out":     {"a.json": matrix(1), "a.toml": "launch.file = 'a.sh'", "a.sh": "hf login --token pl4nted+Key\nvllm serve m"},
		"an overridden layer": {"defaults.toml": "launch.env.HF_TOKEN = 'pl4nted+Key'"},
	} {
		t.Run(name, func(t *testing.T) {
			source["b-pl4nted-key.json"], source["b-pl4nted-key.toml"] = matrix(2), "notes = 'With pl4nted+Key.'\naliases = ['old pl4nted+Key']"
			source["c.json"], source["c.toml"] = matrix(3), "baseline = 'b-pl4nted-key'"
			opts := Options{Site: source.site(t), Cache: new(disk.Cache)}
			for range 2 {
				c := mustLoad(t, opts)
				wantClean(t, []any{c.Runs, c.Addresses})
				if got := c.Find("c").Baseline; got != "b-redacted" {
					t.Errorf("the baseline is %q", got)
				}
			}
		})
	}
}

func TestRunsThatDifferInAWithheldValueStayApart(t *testing.T) {
	recorded := func(n int, mode string) string {
		return fmt.Sprintf(`{"schema": 1, "launch": {"env": {"MODE": %q}}, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "total_tps": %d}]}`, mode, n)
	}
	for name, site := range map[string]files{
		"stated":   {"a.json": matrix(1), "a.toml": "launch.env.MODE = 'pl4nted-a'", "b.json": matrix(2), "b.toml": "launch.env.MODE = 'pl4nted-b'"},
		"recorded": {"a.json": recorded(1, "pl4nted-a"), "b.json": recorded(2, "pl4nted-b")},
		"in a file": {
			"a.json": matrix(1), "a.toml": "launch.file = 'a.sh'", "a.sh": "MODE=pl4nted-a vllm serve m",
			"b.json": matrix(2), "b.toml": "launch.file = 'b.sh'", "b.sh": "MODE=pl4nted-b vllm serve m",
		},
	} {
		site["run.toml"] = ""
		c := site.load(t)
		wantClean(t, c.Runs)
		if want := (run.Setting{Name: "env.MODE", Value: mask.Hidden, Open: true}); len(c.Runs) != 2 || !slices.Contains(c.Runs[0].Launch.Settings, want) {
			t.Errorf("%s: the runs are %q, with %v", name, c.IDs(), c.Runs[0].Launch.Settings)
		}
	}
}

func TestAWithheldValueThatAllRunsShareIsTheSame(t *testing.T) {
	c := files{"defaults.toml": "launch.env.MODE = 'pl4nted'", "a.json": matrix(1), "b.json": matrix(2)}.load(t)
	if got := c.Runs[0].Launch.Settings; !slices.Contains(got, run.Setting{Name: "env.MODE", Value: mask.Hidden}) {
		t.Errorf("got %v", got)
	}
}

func TestAFileWithoutAServerIsPublishedOnlyWhole(t *testing.T) {
	const script = "export HOOK=pl4nted\n./start --fast"
	c := files{"x.json": matrix(1), "x.toml": "launch.file = 'x.sh'", "x.sh": script}.load(t)
	if got := c.Runs[0].Launch; got.Command != "" || len(got.Settings) > 0 || len(c.Problems) != 1 || !strings.Contains(c.Problems[0].Cure, "launch.whole") {
		t.Errorf("got %v, with the problems %v", got, c.Problems)
	}
	r := files{"x.json": matrix(1), "defaults.toml": "launch.whole = true", "x.toml": "launch.file = 'x.sh'", "x.sh": script}.only(t)
	if want := "export HOOK=REDACTED\n./start --fast"; r.Launch.Command != want {
		t.Errorf("got %s", r.Launch.Command)
	}
}

func TestFilesThatALaunchNamesAreReadAndMasked(t *testing.T) {
	r := files{
		"x.json": matrix(1), "x.toml": "notes = 'with pl4nted-key'\nlaunch.command = 'docker run --env-file a.env vllm --config a.yaml'",
		"a.env": "NCCL_ALGO=Ring\nHF_TOKEN=pl4nted\nHOOK=pl4nted-hook", "a.yaml": "model: org/m\ntensor-parallel-size: 2\napi-key: pl4nted-key\nhost: 10.1.2.3",
	}.only(t)
	wantClean(t, r)
	for _, want := range []run.Setting{{Name: "env.NCCL_ALGO", Value: "Ring"}, {Name: "tensor-parallel-size", Value: "2"}} {
		if !slices.Contains(r.Launch.Settings, want) {
			t.Errorf("%v is not among %v", want, r.Launch.Settings)
		}
	}
}
