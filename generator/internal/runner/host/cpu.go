package host

import (
	"context"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/net"
	"github.com/shirou/gopsutil/v4/process"
)

// toolTime is the processor time that the GPU tools have taken, which is this program's doing.
var toolTime atomic.Int64

// CPUTimes are the seconds that the processors have spent, summed over them all.
type CPUTimes struct {
	Processors  int
	Total, Busy float64
	Server, Own float64 // the server's processes and this program, as parts of Busy
}

// WatchCPU returns what reads the processors' times, where the server is the
// process that listens on a port, with its descendants. It returns nil if that
// process cannot be seen, as another user's cannot.
func WatchCPU(ctx context.Context, port int) func(context.Context) (CPUTimes, bool) {
	sockets, _ := net.ConnectionsWithoutUidsWithContext(ctx, "tcp")
	i := slices.IndexFunc(sockets, func(s net.ConnectionStat) bool {
		return s.Status == "LISTEN" && int(s.Laddr.Port) == port && s.Pid > 0
	})
	if i < 0 {
		return nil
	}
	return func(ctx context.Context) (CPUTimes, bool) { return readCPU(ctx, sockets[i].Pid) }
}

func readCPU(ctx context.Context, server int32) (CPUTimes, bool) {
	own := int32(os.Getpid())
	family := slices.DeleteFunc(withDescendants(ctx, server), func(pid int32) bool { return pid == own })
	processors, err := cpu.TimesWithContext(ctx, true)
	times := CPUTimes{
		Processors: len(processors),
		Server:     timeOf(ctx, family...),
		Own:        timeOf(ctx, own) + time.Duration(toolTime.Load()).Seconds(),
	}
	for _, t := range processors {
		busy := t.User + t.Nice + t.System
		times.Busy += busy
		times.Total += busy + t.Idle + t.Iowait + t.Irq + t.Softirq + t.Steal
	}
	return times, err == nil && times.Processors > 0
}

func withDescendants(ctx context.Context, root int32) []int32 {
	pids, _ := process.PidsWithContext(ctx)
	children := map[int32][]int32{}
	for _, pid := range pids {
		// On Windows, a reused id can make the root its own descendant.
		if parent, err := (&process.Process{Pid: pid}).PpidWithContext(ctx); err == nil && pid != root {
			children[parent] = append(children[parent], pid)
		}
	}
	family := []int32{root}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i]]...)
	}
	return family
}

func timeOf(ctx context.Context, pids ...int32) (seconds float64) {
	for _, pid := range pids {
		if t, err := (&process.Process{Pid: pid}).TimesWithContext(ctx); err == nil {
			seconds += t.User + t.System
		}
	}
	return seconds
}
