package formats_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"benchsite/generator/internal/input/formats/readtest"
)

func gzipped(text string) string {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return b.String()
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

const logLines = "[INFO] loading {model} | 3/4, 75%\nargs: {\"port\": 1} and {'a': 1}\n"

// savings are what happens to a file on its way to the results folder.
var savings = map[string]func(string) string{
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"CRLF":            withCRLF,
	"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"PowerShell":      func(s string) string { return inUTF16("\ufeff"+withCRLF(s), binary.LittleEndian) },
	"UTF-16BE":        func(s string) string { return inUTF16("\ufeff"+s, binary.BigEndian) },
	"unmarked UTF-16": func(s string) string { return inUTF16(s, binary.LittleEndian) },
	"Latin-1":         func(s string) string { return strings.ReplaceAll(s, "±", "\xb1") },
	"code page 437":   func(s string) string { return strings.ReplaceAll(s, "±", "┬▒") },
	"gzip":            gzipped,
	"gzipped UTF-16":  func(s string) string { return gzipped(inUTF16("\ufeff"+s, binary.LittleEndian)) },
	"no last newline": strings.TrimSpace,
	"colours": func(s string) string {
		return "\x1b]0;title\a\x1b[1;32m" + strings.ReplaceAll(s, "\n", "\x1b[0m\n\x1b[K")
	},
	"log round it": func(s string) string { return logLines + s + logLines },
	"notes": func(s string) string {
		return "# Results\n\nHere it is:\n\n" + s + "\n| a | b |\n|---|---|\n| 1 | 2 |\n"
	},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, name := range readtest.FixtureNames(t) {
		text := readtest.Fixture(t, name)
		for how, save := range savings {
			t.Run(name+"/"+how, func(t *testing.T) { readtest.Equal(t, readtest.MustRead(t, save(text)), readtest.MustRead(t, text)) })
		}
	}
}

func TestLogLinesBetweenRows(t *testing.T) {
	for _, name := range []string{"llama-bench.md", "llama-bench.csv", "llama-bench.json", "batched-bench.jsonl", "vllm.jsonl", "benchy.csv"} {
		text := readtest.Fixture(t, name)
		t.Run(name, func(t *testing.T) {
			readtest.Equal(t, readtest.MustRead(t, strings.ReplaceAll(text, "\n", "\n"+logLines)), readtest.MustRead(t, text))
		})
	}
}

func TestLogPrefixOnEveryLine(t *testing.T) {
	for _, prefix := range []string{"2026-03-04T05:06:07Z ", "bench-1  | ", "> "} {
		for _, name := range []string{"llama-bench.md", "benchy.md", "batched-bench.jsonl", "sglang.jsonl", "sweep-bench.md", "ollama.txt", "mlx-benchmark.txt", "mlx-generate.txt", "llama-server.log"} {
			text := readtest.Fixture(t, name)
			readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, prefix+strings.ReplaceAll(text, "\n", "\n"+prefix))), readtest.CellsOf(readtest.MustRead(t, text)))
		}
	}
}

func TestSpreadsheetCSV(t *testing.T) {
	quoted, point := regexp.MustCompile(`"([^",]*)"|"[^"]*"`), regexp.MustCompile(`(\d)\.(\d)`)
	for _, name := range []string{"llama-bench.csv", "benchy.csv"} {
		text := readtest.Fixture(t, name)
		plain := quoted.ReplaceAllString(text, "$1")
		for _, delimiter := range []string{";", "\t"} {
			saved := point.ReplaceAllString(strings.ReplaceAll(plain, ",", delimiter), "$1,$2")
			readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, "sep=;\r\n"+withCRLF(saved))), readtest.CellsOf(readtest.MustRead(t, text)))
		}
	}
}

func TestTableFromAWebPage(t *testing.T) {
	text := readtest.Fixture(t, "batched-bench.md")
	readtest.Equal(t, readtest.MustRead(t, strings.ReplaceAll(text, " ", "\u00a0")), readtest.MustRead(t, text))
}

func TestSettingsRespelledByASpreadsheet(t *testing.T) {
	saved := readtest.Fixture(t, "llama-bench.csv", `"7000"`, "7000.0", `"99"`, "99.0", `"0.00"`, "0.00E+00", `"1"`, "TRUE")
	readtest.Equal(t, readtest.MustRead(t, saved), readtest.MustRead(t, readtest.Fixture(t, "llama-bench.csv")))
}

func TestDates(t *testing.T) {
	for stamp, want := range map[string]string{
		"20260304-050607":          "2026-03-04T05:06:07",
		"2026-03-04 05:06:07.5Z":   "2026-03-04T05:06:07Z",
		"2026-03-04T05:06:07+0530": "2026-03-04T05:06:07+05:30",
		"2026/03/04 05:06":         "2026-03-04T05:06:00",
		"04.03.2026":               "2026-03-04",
		"March 4, 2026":            "2026-03-04",
		"03/04/2026":               "",
	} {
		file := readtest.MustRead(t, readtest.Fixture(t, "aiperf.json", "2026-03-04T05:06:07.1", stamp))
		readtest.Equal(t, file.Records[0].Run.Date, want)
		readtest.Equal(t, len(file.Problems) > 0, want == "")
	}
}
