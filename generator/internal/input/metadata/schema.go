package metadata

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

// fileSchema is the shape of run.toml, NAME.toml and defaults.toml.
type fileSchema struct {
	schema
	Match []tomlfile.Table `toml:"match"`
}

// schema holds the keys that a file and a rule can both have.
type schema struct {
	ID       string   `toml:"id"`
	Title    string   `toml:"title"`
	Date     date     `toml:"date"`
	Tags     []string `toml:"tags"`
	Draft    *bool    `toml:"draft"`
	Exclude  []string `toml:"exclude"`
	Baseline string   `toml:"baseline"`
	Notes    string   `toml:"notes"`
	Label    string   `toml:"label"`
	Variant  string   `toml:"variant"`
	Aliases  []string `toml:"aliases"`
	Merge    *bool    `toml:"merge"`
	Read     *bool    `toml:"read"`
	CellFacts

	Model struct {
		Name     string   `toml:"name"`
		Repo     string   `toml:"repo"`
		Revision string   `toml:"revision"`
		Served   string   `toml:"served"`
		ParamsB  billions `toml:"params_b"`
		ActiveB  billions `toml:"active_b"`
		SizeGB   fileSize `toml:"size_gb"`
	} `toml:"model"`
	Hardware struct {
		Type         string    `toml:"type"`
		GPU          string    `toml:"gpu"`
		GPUCount     count     `toml:"gpu_count"`
		VRAMGB       gigabytes `toml:"vram_gb"`
		CPU          string    `toml:"cpu"`
		RAMGB        gigabytes `toml:"ram_gb"`
		OS           string    `toml:"os"`
		Driver       string    `toml:"driver"`
		PowerLimitW  watts     `toml:"power_limit_w"`
		PricePerHour price     `toml:"price_per_hour"`
	} `toml:"hardware"`
	Engine struct {
		Name         string `toml:"name"`
		Version      string `toml:"version"`
		Quantization string `toml:"quantization"`
		Backend      string `toml:"backend"`
		Repository   string `toml:"repository"`
		Build        string `toml:"build"`
	} `toml:"engine"`
	Launch struct {
		Command string         `toml:"command"`
		File    string         `toml:"file"`
		Whole   *bool          `toml:"whole"`
		Args    string         `toml:"args"`
		Env     tomlfile.Pairs `toml:"env"`
	} `toml:"launch"`
	Tool struct {
		Name    string `toml:"name"`
		Version string `toml:"version"`
	} `toml:"tool"`
	Settings tomlfile.Pairs `toml:"settings"`
	Extra    tomlfile.Pairs `toml:"extra"`
	Scores   tomlfile.Pairs `toml:"scores"`
}

// A placer puts a problem at a key of a file or of a rule.
type placer interface {
	Problem(key, what, cure string) *diag.Problem
}

// Parse reads a metadata file. Its problems are in the result.
func Parse(words mask.Words, path string, data []byte) *Content {
	var s fileSchema
	doc, problems := tomlfile.Decode(path, data, &s)
	if filepath.Base(path) == DefaultsFile {
		problems = append(problems, s.dropNames(doc)...)
	}
	var rules []*Rule
	for _, table := range s.Match {
		r, faults := parseRule(table)
		problems = append(problems, faults...)
		if !slices.ContainsFunc(faults, diag.IsError) {
			rules = append(rules, r)
		}
	}
	m := s.metadata(words, doc)
	m.Rules, m.Problems = rules, privacy.Placed(path, append(problems, m.Problems...)...)
	return m
}

// dropNames clears the keys that name one run, and warns of each.
func (s *schema) dropNames(at placer) []*diag.Problem {
	var problems []*diag.Problem
	if s.ID != "" {
		problems = append(problems, diag.AsWarning(at.Problem("id", "an id names one run, so it is not inherited", "move it to that run's "+RunFile)))
	}
	if len(s.Aliases) > 0 {
		problems = append(problems, diag.AsWarning(at.Problem("aliases", "an alias names one run, so it is not inherited", "move it to that run's "+RunFile+", or into a [[match]] rule")))
	}
	s.ID, s.Aliases = "", nil
	return problems
}

// metadata returns what the keys say, checked and masked.
func (s *schema) metadata(words mask.Words, at placer) *Content {
	m := &Content{Problems: s.validate(at), At: at, Draft: s.Draft, Merge: s.Merge, Read: s.Read, Exclude: s.Exclude, cells: s.CellFacts}
	m.Stated, m.LaunchFile, m.Whole, m.Args = s.run(), s.Launch.File, s.Launch.Whole, Trimmed(s.Launch.Args)
	m.Stated.Scores = m.numbers("scores", s.Scores)
	m.cells.Workload = mask.Text(OneLine(m.cells.Workload))
	m.Command, m.Masked = privacy.HideStated(words, &m.Stated)
	m.StatesSetup = statesSetup(&m.Stated) || m.Args != "" || m.LaunchFile != ""
	return m
}

// numbers reads a table of the owner's own numbers, and notes those that are none.
func (m *Content) numbers(table string, pairs tomlfile.Pairs) (all map[string]float64) {
	for _, pair := range pairs {
		n, err := own.Amount(OneLine(pair.Value))
		if key := table + "." + pair.Name; err != nil {
			m.Problems = append(m.Problems, m.At.Problem(key, fmt.Sprintf("%s %v", key, err), "write it like 0.82"))
		} else if v, ok := n.Get(); ok {
			if all == nil {
				all = map[string]float64{}
			}
			all[OneLine(pair.Name)] = v
		}
	}
	return all
}

// statesSetup reports whether anything is said of what ran, on what or how.
func statesSetup(r *run.Run) bool {
	return r.Model != run.Model{} || r.Engine != run.Engine{} || !reflect.ValueOf(&r.Hardware).Elem().IsZero() ||
		r.Launch.Command != "" || len(r.Launch.Env)+len(r.Settings) > 0
}

// validate reports the values that make no sense, and clears those it only warns of.
func (s *schema) validate(at placer) []*diag.Problem {
	var problems []*diag.Problem
	fail := func(key, what, cure string) { problems = append(problems, at.Problem(key, what, cure)) }
	warn := func(key, what, cure string) { problems = append(problems, diag.AsWarning(at.Problem(key, what, cure))) }
	for i, alias := range s.Aliases {
		if alias != "" && slug.Of(alias) == "" {
			fail(fmt.Sprintf("aliases.%d", i), "the alias has no letter or digit", "write the id that the run had")
		}
	}
	if s.ID != "" && slug.Of(s.ID) == "" {
		fail("id", "the id has no letter or digit", `write it like "qwen3-8b-rtx4090"`)
	}
	if s.Launch.Command != "" && s.Launch.File != "" {
		fail("launch.file", "launch has both a command and a file", "keep one of the two")
		s.Launch.File = ""
	}
	for i, pattern := range s.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			fail(fmt.Sprintf("exclude.%d", i), fmt.Sprintf("%q is not a file pattern", pattern), `write it like "warmup-*.json"`)
		}
	}
	if len(s.Launch.Command) > launch.MaxSize {
		warn("launch.command", "launch.command is longer than 256 KiB, so its settings are not read", "keep only the command that starts the server")
	}
	if !privacy.IsWebAddress(s.Engine.Repository) {
		warn("engine.repository", "engine.repository is left out, as it is not an http or https address", `write it like "github.com/vllm-project/vllm"`)
		s.Engine.Repository = ""
	}
	return problems
}

func (s *schema) run() run.Run {
	m, h, e := s.Model, s.Hardware, s.Engine
	r := run.Run{
		ID: OneLine(s.ID), Title: OneLine(s.Title), Date: string(s.Date), Baseline: OneLine(s.Baseline), Notes: Trimmed(s.Notes),
		Label: OneLine(s.Label), Variant: OneLine(s.Variant), Tool: run.Tool{Name: OneLine(s.Tool.Name), Version: OneLine(s.Tool.Version)},
		Model: run.Model{
			Name: OneLine(m.Name), Repo: OneLine(m.Repo), Revision: OneLine(m.Revision), Served: OneLine(m.Served),
			ParamsB: run.Number(m.ParamsB), ActiveB: run.Number(m.ActiveB), SizeGB: run.Number(m.SizeGB),
		},
		Hardware: run.Hardware{
			Type: OneLine(h.Type), GPU: OneLine(h.GPU), GPUCount: int(h.GPUCount), VRAMGB: run.Number(h.VRAMGB),
			CPU: OneLine(h.CPU), RAMGB: run.Number(h.RAMGB), OS: OneLine(h.OS), Driver: OneLine(h.Driver),
			PowerLimitW: run.Number(h.PowerLimitW), PricePerHour: run.Number(h.PricePerHour),
		},
		Engine: run.Engine{
			Name: OneLine(e.Name), Version: OneLine(e.Version), Quantization: OneLine(e.Quantization),
			Backend: OneLine(e.Backend), Repository: OneLine(e.Repository), Build: OneLine(e.Build),
		},
		Launch: run.Launch{Command: Trimmed(s.Launch.Command)},
	}
	for _, list := range s.Tags {
		for tag := range strings.SplitSeq(list, ",") {
			r.Tags = lists.AppendKnown(r.Tags, OneLine(tag))
		}
	}
	for _, pair := range s.Launch.Env {
		if r.Launch.Env == nil {
			r.Launch.Env = map[string]string{}
		}
		r.Launch.Env[OneLine(pair.Name)] = OneLine(pair.Value)
	}
	for _, alias := range s.Aliases {
		r.Aliases = lists.AppendKnown(r.Aliases, slug.Chosen(OneLine(alias)))
	}
	for _, pair := range s.Settings {
		if value := OneLine(pair.Value); value != "" {
			r.Settings = append(r.Settings, run.Setting{Name: OneLine(pair.Name), Value: value})
		}
	}
	r.Settings = launch.Merge(r.Settings)
	for _, pair := range s.Extra {
		if value := OneLine(pair.Value); value != "" {
			r.Extra = append(r.Extra, run.Fact{Name: OneLine(pair.Name), Value: value})
		}
	}
	return r
}

// OneLine returns text on one line, with single spaces and composed accents.
func OneLine(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(Trimmed(text)), " "))
}

// Trimmed returns text without blank lines around it, and without control
// characters other than line breaks and tabs.
func Trimmed(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	return strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n")
}
