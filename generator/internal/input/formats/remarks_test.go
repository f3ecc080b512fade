package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/input/formats/serving"
)

func servingText(t *testing.T, speed string) string {
	t.Helper()
	block, _, _ := strings.Cut(readtest.Fixture(t, "serving-console.txt", "160.00", speed), "$ python3")
	return block
}

func TestRemarksOnASpeedAreReadPast(t *testing.T) {
	for _, speed := range []string{"**160.00**", "\t160.00", "160.00 (+12%)", "160.00  <-- 3x", "160.00 # was 90.00", "160.00 🚀"} {
		readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, servingText(t, speed))), " 160")
	}
	bold := strings.Replace(ollamaLines(9, 9, 20), "\neval rate: ", "\neval rate: **", 1)
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, bold)), " 20")
}

func TestResultsThatAreLeftOutAreNamed(t *testing.T) {
	table, block := benchHeader+benchRow("pp512", 9), servingText(t, "160.00")
	var twice strings.Builder
	for line := range strings.Lines(block) {
		fmt.Fprintf(&twice, "%-55s%s", strings.TrimSpace(line), line)
	}
	_, headless, _ := strings.Cut(block, serving.ServingBanner)
	for text, want := range map[string]string{
		twice.String(): "side by side",
		headless:       "a part of the console block",
		block + servingText(t, "160.00 -> 320.00"):            "whose speed cannot be read",
		table + ollamaLines(9, 9, 20):                         "also holds a benchmark",
		table + "== Offline Throughput Benchmark Result ==\n": "offline benchmark",
		ollamaLines(9, 9, 20) + "eval rate: 60.00 tokens/s\n": "without their lengths",
	} {
		file, err := formats.Read([]byte(text))
		if said := fmt.Sprint(file.Skipped, file.Problems); err != nil || !strings.Contains(said, want) {
			t.Errorf("%s\nerror %v, said %q, want %q", text, err, said, want)
		}
	}
}
