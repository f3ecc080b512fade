package formats

import (
	"bytes"
	"cmp"
	"slices"

	"benchsite/generator/internal/base/text"
)

// readers are tried in order, so a tool comes before any whose test it would pass.
var readers = []*reader{
	&inferenceBench,
	&lilBench,
	&localMaxxing,
	&sglang,
	&vllm,
	&benchy,
	&llamaBench,
	&batchedBench,
	&sweepBench,
	&guideLLM,
	&aiperf,
	&genAIPerf,
	&runJSON,
	&mlxBenchmark,
	&mlxGenerate,
	&llamaTimings,
	&ollama,
}

// A reader knows the files of one tool.
type reader struct {
	name string
	// markers are names that only this tool's JSON has. They tell a damaged
	// result, which is an error, from other broken JSON, which is skipped.
	markers []string

	// Without readObject, the objects that the reader knows are rows of one table.
	knowsObject func(field) bool
	readObject  func(*source, field)

	// headers lists, for each kind of table, the columns that tell it from others.
	// editedHeaders are what is left of them once a person has removed columns.
	headers, editedHeaders []header
	readTable              func(*source, *table)

	// readText reads console output that is neither JSON nor a table. It gets
	// only a text that has one of the cues, and calls [source.enter] at each block.
	cues     []string
	readText func(*source)
}

// Names lists the formats that [Read] understands.
func Names() []string {
	names := make([]string, len(readers))
	for i, r := range readers {
		names[i] = r.name
	}
	return names
}

// Read returns the records in a file. A file that is something else than a
// speed result is not an error: see [File.Skipped]. The error is a
// *diag.Problem without a file name. Read neither changes nor retains data.
func Read(data []byte) (File, error) {
	plain, problem := plainText(data)
	switch {
	case problem != nil && problem.Cure == cureShrink && !Resembles(data):
		return File{Skipped: "a large file that is no benchmark result"}, nil
	case problem != nil:
		return File{}, problem
	case text.IsBinary(plain):
		return File{Skipped: "a binary file"}, nil
	case len(bytes.TrimSpace(plain)) == 0:
		return File{Skipped: "an empty file"}, nil
	}
	s := &source{text: plain, growing: map[string]*growingRecord{}}
	whole := s.readObjects()
	if !whole {
		s.readTables()
	}
	if !whole || len(s.file.Records)+len(s.requests) == 0 {
		s.readTexts()
	}
	s.addRequests()
	if !whole && len(s.file.Records) == 0 && s.fault == nil {
		s.readFailedStart()
	}
	if !whole && len(s.file.Records) > 0 {
		s.noteOtherBenchmarks()
	}
	return s.finish()
}

func (s *source) readTexts() {
	for _, r := range readers {
		if s.fault == nil && containsAny(s.text, r.cues...) {
			s.format, s.outline, s.blockEnd = r.name, outline{}, 0
			r.readText(s)
		}
	}
}

func containsAny(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
}

func (s *source) finish() (File, error) {
	s.partSections()
	for i := range s.file.Records {
		s.vet(&s.file.Records[i].Run)
	}
	if s.fault != nil {
		return File{}, s.fault
	}
	if len(s.file.Records) > 0 {
		s.file.Skipped, s.file.Cure = "", ""
		return s.file, nil
	}
	if s.cut != nil {
		return File{}, s.cut
	}
	s.noteLookalike()
	return File{Skipped: cmp.Or(s.file.Skipped, "not a benchmark result"), Cure: s.file.Cure, SetAside: s.file.SetAside}, nil
}

// hasMarker reports whether text has a name that only results have.
func hasMarker(text []byte) bool {
	return slices.ContainsFunc(readers, func(r *reader) bool {
		return slices.ContainsFunc(r.markers, func(name string) bool {
			return bytes.Contains(text, []byte(`"`+name+`"`))
		})
	})
}
