package formats

import (
	"bytes"
	"cmp"
	"regexp"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/inferencebench"
	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/local"
	"benchsite/generator/internal/input/formats/offline"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/runjson"
	"benchsite/generator/internal/input/formats/scan"
	"benchsite/generator/internal/input/formats/serving"
)

// readers are tried in order, so a tool comes before any whose test it would pass.
var readers = scan.Readers{
	&inferencebench.Reader,
	&inferencebench.LilBench,
	&inferencebench.LocalMaxxing,
	&serving.SGLang,
	&serving.VLLM,
	&serving.Benchy,
	&llamacpp.Bench,
	&llamacpp.BatchedBench,
	&llamacpp.SweepBench,
	&serving.GuideLLM,
	&serving.AIPerf,
	&serving.GenAIPerf,
	&offline.Throughput,
	&offline.Latency,
	&offline.TRTLLM,
	&runjson.Reader,
	&local.MLXBenchmark,
	&local.MLXGenerate,
	&llamacpp.Timings,
	&local.Ollama,
}

// Names lists the formats that [Read] understands.
func Names() []string { return lists.Mapped(readers, func(r *reader.Reader) string { return r.Name }) }

// Read returns the records in a file. A file that is something else than a
// speed result is not an error: see [reader.File.Skipped]. The error is a
// *diag.Problem without a file name. Read neither changes nor retains data.
func Read(data []byte) (reader.File, error) {
	plain, problem := pasted.Plain(data)
	switch {
	case problem != nil && problem.Cure == pasted.CureShrink && !Resembles(data):
		return reader.File{Skipped: "a large file that is no benchmark result"}, nil
	case problem != nil:
		return reader.File{}, problem
	case text.IsBinary(plain):
		return reader.File{Skipped: "a binary file"}, nil
	case len(bytes.TrimSpace(plain)) == 0:
		return reader.File{Skipped: "an empty file"}, nil
	}
	s := reader.NewSource(plain)
	whole := readers.ReadObjects(s)
	if !whole {
		readers.ReadTables(s)
	}
	if !whole || len(s.File.Records)+len(s.Requests) == 0 {
		readTexts(s)
	}
	s.AddRequests()
	s.NeedSpeeds()
	if !whole && len(s.File.Records) == 0 && s.Fault == nil {
		readFailedStart(s)
	}
	if !whole && len(s.File.Records) > 0 {
		noteOtherBenchmarks(s)
	}
	return finish(s)
}

func readTexts(s *reader.Source) {
	for _, r := range readers {
		if s.Fault == nil && pasted.ContainsAny(s.Text, r.Cues...) {
			s.Format = r.Form.Of(r.Name)
			s.Rewind()
			r.ReadText(s)
		}
	}
}

// draftMatter matches the front matter by which other generators keep a page private.
var draftMatter = regexp.MustCompile(`(?i)^(---|\+\+\+)\s*\n(\w.*\n|[ -] .*\n)*draft ?[:=] *true`)

func finish(s *reader.Source) (reader.File, error) {
	if len(s.File.Records) > 0 && draftMatter.Match(s.Text[:min(len(s.Text), pasted.MaxLine)]) {
		s.Fail(0, "front matter does not make a draft", "remove its draft line, and write draft = true in a TOML file of the same name")
	}
	s.PartSections()
	for i := range s.File.Records {
		s.Vet(&s.File.Records[i].Run)
	}
	if s.Fault != nil {
		return reader.File{}, s.Fault
	}
	if len(s.File.Records) > 0 {
		s.File.Skipped, s.File.Cure = "", ""
		return s.File, nil
	}
	if s.Cut != nil {
		return reader.File{}, s.Cut
	}
	noteLookalike(s)
	return reader.File{Skipped: cmp.Or(s.File.Skipped, "not a benchmark result"), Cure: s.File.Cure, SetAside: s.File.SetAside}, nil
}

// ReadOwn is like [Read] for CSV, Markdown tables, JSON or JSON lines in formats
// of one's own, each of which reads the whole file. Records of the file with the
// same [reader.Record.Fields] share a record until a cell comes again. The cells must
// have passed [own.CheckCells].
func ReadOwn(data []byte, rules ...own.Rule) (reader.File, error) {
	plain, problem := pasted.Plain(data)
	switch {
	case problem != nil:
		return reader.File{}, problem
	case text.IsBinary(plain) || len(bytes.TrimSpace(plain)) == 0:
		return Read(plain)
	}
	s := reader.NewSource(plain)
	own.Read(s, rules, Read)
	return finish(s)
}
