//go:build unix

package generator_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"benchsite/internal/filetree"
	"benchsite/internal/needs"
	"benchsite/internal/synthetic"
)

// BenchmarkBuild times the real program, since peak memory belongs to a process.
func BenchmarkBuild(b *testing.B) {
	program := filepath.Join(b.TempDir(), "benchsite")
	if out, err := exec.Command("go", "build", "-C", needs.Root(), "-o", program, "./cmd/benchsite").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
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

func measureBuilds(b *testing.B, program, site, out string, prepare func()) {
	var peak int64
	var cpu time.Duration
	for b.Loop() {
		b.StopTimer()
		prepare()
		forgetOwnPeak()
		b.StartTimer()
		state := runBuild(b, program, site, out)
		cpu += state.UserTime() + state.SystemTime()
		peak = max(peak, int64(state.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // It has 32 bits on some systems.
	}
	if runtime.GOOS != "darwin" {
		peak <<= 10 // Only macOS counts in bytes.
	}
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
}

// forgetOwnPeak is needed because Linux starts a child's peak memory at its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // Other systems lack the file.
}

func runBuild(b *testing.B, program, site, out string) *os.ProcessState {
	build := exec.Command(program, "build", site, "--strict", "-o", out)
	if said, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, said)
	}
	return build.ProcessState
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
