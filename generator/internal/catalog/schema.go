package catalog

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/slug"
	"benchsite/generator/internal/tomlfile"
)

// schema is the shape of run.toml, NAME.toml and defaults.toml.
type schema struct {
	ID       string   `toml:"id"`
	Title    string   `toml:"title"`
	Date     date     `toml:"date"`
	Tags     []string `toml:"tags"`
	Draft    *bool    `toml:"draft"`
	Exclude  []string `toml:"exclude"`
	Baseline string   `toml:"baseline"`
	Notes    string   `toml:"notes"`

	Model struct {
		Name     string `toml:"name"`
		Repo     string `toml:"repo"`
		Revision string `toml:"revision"`
		Served   string `toml:"served"`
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
		Env     tomlfile.Pairs `toml:"env"`
	} `toml:"launch"`
	Extra tomlfile.Pairs `toml:"extra"`
}

func parseMetadata(path string, data []byte) *metadata {
	var s schema
	doc, problems := tomlfile.Decode(path, data, &s)
	problems = append(problems, s.validate(doc, filepath.Base(path))...)
	m := &metadata{stated: s.run(), draft: s.Draft, exclude: s.Exclude, launchFile: s.Launch.File, problems: placed(path, problems...)}
	m.idAt, m.baselineAt, m.launchFileAt = *doc.Problem("id", "", ""), *doc.Problem("baseline", "", ""), *doc.Problem("launch.file", "", "")
	m.masked = maskStated(&m.stated)
	m.command = launch.Parse(m.stated.Launch.Command)
	if r := &m.stated; r.ID != "" || r.Model != (run.Model{}) || r.Engine != (run.Engine{}) || s.Hardware != (schema{}).Hardware || r.Launch.Env != nil {
		m.setup = fmt.Sprintln(r.ID, r.Model, r.Hardware, r.Engine, r.Launch.Env)
	}
	return m
}

// validate reports the values that make no sense, and clears those it only warns of.
func (s *schema) validate(doc *tomlfile.Doc, name string) []*diag.Problem {
	var problems []*diag.Problem
	report := func(warning bool, key, what, cure string) {
		problem := doc.Problem(key, what, cure)
		problem.Warning = warning
		problems = append(problems, problem)
	}
	if s.ID != "" && name == defaultsName {
		report(true, "id", "an id names one run, so it is not inherited", "move it to that run's "+runName)
		s.ID = ""
	}
	if s.ID != "" && slug.Of(s.ID) == "" {
		report(false, "id", "the id has no letter or digit", `write it like "qwen3-8b-rtx4090"`)
	}
	if s.Launch.Command != "" && s.Launch.File != "" {
		report(false, "launch.file", "launch has both a command and a file", "keep one of the two")
		s.Launch.File = ""
	}
	for i, pattern := range s.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			report(false, fmt.Sprintf("exclude.%d", i), fmt.Sprintf("%q is not a file pattern", pattern), `write it like "warmup-*.json"`)
		}
	}
	if !isWebAddress(s.Engine.Repository) {
		report(true, "engine.repository", "engine.repository is left out, as it is not an http or https address", `write it like "github.com/vllm-project/vllm"`)
		s.Engine.Repository = ""
	}
	return problems
}

// isWebAddress reports whether text has the scheme http or https, or none.
func isWebAddress(text string) bool {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return strings.HasPrefix(text, "git@") || !strings.Contains(text, ":")
	}
	return u.Scheme == "" || u.Scheme == "http" || u.Scheme == "https" || strings.Contains(u.Scheme, ".")
}

func (s *schema) run() run.Run {
	m, h, e := s.Model, s.Hardware, s.Engine
	r := run.Run{
		ID: line(s.ID), Title: line(s.Title), Date: string(s.Date), Baseline: line(s.Baseline), Notes: lines(s.Notes),
		Model: run.Model{Name: line(m.Name), Repo: line(m.Repo), Revision: line(m.Revision), Served: line(m.Served)},
		Hardware: run.Hardware{
			Type: line(h.Type), GPU: line(h.GPU), GPUCount: int(h.GPUCount), VRAMGB: run.Number(h.VRAMGB),
			CPU: line(h.CPU), RAMGB: run.Number(h.RAMGB), OS: line(h.OS), Driver: line(h.Driver),
			PowerLimitW: run.Number(h.PowerLimitW), PricePerHour: run.Number(h.PricePerHour),
		},
		Engine: run.Engine{
			Name: line(e.Name), Version: line(e.Version), Quantization: line(e.Quantization),
			Backend: line(e.Backend), Repository: line(e.Repository), Build: line(e.Build),
		},
		Launch: run.Launch{Command: lines(s.Launch.Command)},
	}
	for _, list := range s.Tags {
		for tag := range strings.SplitSeq(list, ",") {
			if tag = line(tag); tag != "" && !slices.Contains(r.Tags, tag) {
				r.Tags = append(r.Tags, tag)
			}
		}
	}
	for _, pair := range s.Launch.Env {
		if r.Launch.Env == nil {
			r.Launch.Env = map[string]string{}
		}
		r.Launch.Env[line(pair.Name)] = line(pair.Value)
	}
	for _, pair := range s.Extra {
		if value := line(pair.Value); value != "" {
			r.Extra = append(r.Extra, run.Fact{Name: line(pair.Name), Value: value})
		}
	}
	return r
}

// line returns text on one line, with single spaces and composed accents.
func line(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(lines(text)), " "))
}

// lines returns text without blank lines around it, and without control
// characters other than line breaks and tabs.
func lines(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	return strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n")
}
