package host

import (
	"net"
	"testing"
)

func TestWatchCPUFindsTheListener(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	read := WatchCPU(t.Context(), port)
	listener.Close()
	if read == nil {
		t.Fatal("the listener was not found")
	}
	// It is this program, which must not count twice.
	if times, ok := read(t.Context()); !ok || times.Server != 0 || times.Own > times.Busy || times.Busy >= times.Total {
		t.Errorf("read %+v, %v", times, ok)
	}
	if WatchCPU(t.Context(), -1) != nil {
		t.Error("found a listener on no port")
	}
}
