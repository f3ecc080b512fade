//go:build unix

package generator_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"benchsite/generator"
	"benchsite/internal/filetree"
	"benchsite/internal/needs"
	"benchsite/internal/synthetic"
)

// BenchmarkBuild times the real program, since peak memory belongs to a process.
func BenchmarkBuild(b *testing.B) {
	program := compile(b)
	for _, runs := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("runs=", runs), func(b *testing.B) {
			site, out := inventedSite(b, runs), filepath.Join(b.TempDir(), "public")
			filetree.Write(b, site, filetree.Tree{"benchsite.toml": ""})
			b.Run("clean", func(b *testing.B) {
				measureBuilds(b, program, site, out, func() {
					if err := os.RemoveAll(out); err != nil {
						b.Fatal(err)
					}
				})
			})
			b.Run("one-changed", func(b *testing.B) {
				runBuild(b, program, site, out)
				measureBuilds(b, program, site, out, resultChanger(b, site))
			})
			if pages, _ := filepath.Glob(filepath.Join(out, "runs", "*", "index.html")); len(pages) != runs {
				b.Fatalf("%d run pages, want %d", len(pages), runs)
			}
		})
	}
}

func compile(b *testing.B) (program string) {
	program = filepath.Join(b.TempDir(), "benchsite")
	execute(b, "go", "build", "-C", needs.Root(), "-o", program, "./cmd/benchsite")
	return program
}

// BenchmarkVersusHugo builds the same 1,000 runs with both programs in turn, and reports the ratios of the medians.
func BenchmarkVersusHugo(b *testing.B) {
	const runs = 1000
	hugo, program := needs.Program(b, "install Hugo 0.146 or later", "hugo"), compile(b)
	site, out := inventedSite(b, runs), filepath.Join(b.TempDir(), "public")
	theirs := b.TempDir()
	if err := errors.Join(os.CopyFS(theirs, os.DirFS("testdata/hugo")), os.CopyFS(filepath.Join(theirs, "results"), os.DirFS(filepath.Join(site, "results")))); err != nil {
		b.Fatal(err)
	}
	var seconds, peaks [2][]float64
	for b.Loop() {
		for i, command := range [][]string{{program, "build", site, "-o", out}, {hugo, "--minify", "--quiet", "-s", theirs, "-d", out}} {
			if err := os.RemoveAll(out); err != nil {
				b.Fatal(err)
			}
			forgetOwnPeak()
			start := time.Now()
			state := execute(b, command...)
			seconds[i], peaks[i] = append(seconds[i], time.Since(start).Seconds()), append(peaks[i], peakMiB(state))
			if pages, _ := filepath.Glob(filepath.Join(out, "runs", "*", "index.html")); len(pages) != runs {
				b.Fatalf("%s wrote %d run pages", command[0], len(pages))
			}
		}
	}
	b.ReportMetric(0, "ns/op") // It would be the sum of both.
	b.ReportMetric(median(seconds[1])/median(seconds[0]), "times-as-fast")
	b.ReportMetric(median(peaks[0])/median(peaks[1]), "of-its-memory")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkTable reports the time of a table at 10,000 runs against that of loading them.
func BenchmarkTable(b *testing.B) {
	site := inventedSite(b, 10_000)
	var loads, tables []float64
	for b.Loop() {
		runtime.GC() // Or each would pay for the other's garbage.
		start := time.Now()
		_, err := generator.RunIDs(b.Context(), site)
		loads = append(loads, time.Since(start).Seconds())
		runtime.GC()
		start = time.Now()
		words := []string{"rows=model", "columns=hardware,version", "phase=decode", "context=0", "load=1", "keep=best"}
		if err := errors.Join(err, generator.Table(b.Context(), generator.TableOptions{Site: site, Words: words})); err != nil {
			b.Fatal(err)
		}
		tables = append(tables, time.Since(start).Seconds())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(loads), "load-s")
	b.ReportMetric(median(tables)/median(loads), "times-the-load")
}

func measureBuilds(b *testing.B, program, site, out string, prepare func()) {
	var peak float64
	var cpu time.Duration
	for b.Loop() {
		b.StopTimer()
		prepare()
		forgetOwnPeak()
		b.StartTimer()
		state := runBuild(b, program, site, out)
		cpu += state.UserTime() + state.SystemTime()
		peak = max(peak, peakMiB(state))
	}
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
}

func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // Only macOS counts in bytes.
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}

// forgetOwnPeak is needed because Linux starts a child's peak memory at its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // Other systems lack the file.
}

func runBuild(b *testing.B, program, site, out string) *os.ProcessState {
	return execute(b, program, "build", site, "--strict", "-o", out)
}

func execute(b *testing.B, words ...string) *os.ProcessState {
	command := exec.Command(words[0], words[1:]...)
	if said, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, said)
	}
	return command.ProcessState
}

// resultChanger returns a function that gives run 0 new speeds at every call.
func resultChanger(b *testing.B, site string) func() {
	scale := 1.0
	return func() {
		scale += 0.01
		filetree.Write(b, site, filetree.Tree{synthetic.ResultPath(0): synthetic.Result(0, scale)})
	}
}

// BenchmarkServe times from saving one result to receiving its new page.
func BenchmarkServe(b *testing.B) {
	for _, runs := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("runs=", runs), func(b *testing.B) {
			site := inventedSite(b, runs)
			server := startServing(b, site)
			defer server.stop()
			change, page := resultChanger(b, site), server.get(runPagePath(0))
			var slowest time.Duration
			for b.Loop() {
				start := time.Now()
				change()
				for old := page; page == old; page = server.get(runPagePath(0)) {
					time.Sleep(5 * time.Millisecond)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
}
