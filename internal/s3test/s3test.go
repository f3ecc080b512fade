package s3test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"benchsite/internal/needs"
)

// Bucket is the server's one bucket.
const Bucket = "sites"

const (
	accessKey = "test-access-key"
	secretKey = "test-secret-key"
	region    = "us-east-1"
)

// A Server is a SeaweedFS process that ends with the test.
type Server struct {
	URL    string
	Client *minio.Client

	dir     string
	args    []string
	process *exec.Cmd
}

// Isolate hides the machine's own AWS settings from the test, so that it can
// reach no account and no metadata service.
func Isolate(tb testing.TB) { isolate(tb.Setenv, tb.TempDir()) }

func isolate(setenv func(name, value string), emptyDir string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "MINIO_") {
			setenv(name, "")
		}
	}
	setenv("AWS_EC2_METADATA_DISABLED", "true")
	setenv("AWS_CONFIG_FILE", filepath.Join(emptyDir, "config"))
	setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(emptyDir, "credentials"))
}

// UseKeys is [Isolate] through any setenv, with the keys that every [Server] takes.
func UseKeys(setenv func(name, value string)) {
	isolate(setenv, os.DevNull)
	setenv("AWS_ACCESS_KEY_ID", accessKey)
	setenv("AWS_SECRET_ACCESS_KEY", secretKey)
}

// Start starts a server. It holds back uploads for its first 15 seconds.
func Start(tb testing.TB) *Server {
	tb.Helper()
	weed := needs.Program(tb, "install SeaweedFS: micromamba create -p DIR -c conda-forge seaweedfs", "weed")
	s := &Server{dir: tb.TempDir()}
	s.args = []string{
		weed, "-logtostderr", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
		"-master.peers=none", "-master.volumeSizeLimitMB=16", "-volume.max=32", "-volume.minFreeSpace=0",
		"-filer", "-filer.localSocket=filer.sock", "-s3", "-s3.localSocket=s3.sock", "-s3.port.iceberg=0",
	}
	services := []string{"s3.port", "s3.port.grpc", "master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc"}
	ports := freePorts(tb, len(services))
	for i, service := range services {
		s.args = append(s.args, fmt.Sprintf("-%s=%d", service, ports[i]))
		if name, ok := strings.CutSuffix(service, ".port.grpc"); ok {
			// SeaweedFS makes this socket whatever the flags say.
			tb.Cleanup(func() { os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", name, ports[i])) })
		}
	}
	address := fmt.Sprintf("127.0.0.1:%d", ports[0])
	s.URL = "http://" + address
	client, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(accessKey, secretKey, ""), Region: region, MaxRetries: 1})
	if err != nil {
		tb.Fatal(err)
	}
	s.Client = client
	tb.Cleanup(s.Kill)
	s.Restart(tb)
	return s
}

func freePorts(tb testing.TB, n int) []int {
	tb.Helper()
	var ports []int
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			tb.Fatal(err)
		}
		defer listener.Close() // Held to the end, so that the ports differ.
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

// Kill ends the server without warning. Its data stays.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Process.Kill() // It may have ended by itself.
		_ = s.process.Wait()
		s.process = nil
	}
}

// Restart starts the server on its data, and waits until it takes uploads.
func (s *Server) Restart(tb testing.TB) {
	tb.Helper()
	s.Kill()
	log, err := os.Create(filepath.Join(s.dir, "server.log"))
	if err != nil {
		tb.Fatal(err)
	}
	defer log.Close()
	process := exec.Command(s.args[0], s.args[1:]...)
	process.Dir, process.Stdout, process.Stderr = s.dir, log, log
	process.Env = []string{"HOME=" + s.dir, "AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=" + secretKey}
	if err := process.Start(); err != nil {
		tb.Fatal(err)
	}
	s.process = process
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		err := s.probe(tb.Context())
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			output, _ := os.ReadFile(log.Name())
			tb.Fatalf("SeaweedFS did not start: %v\n%s", err, output)
		}
	}
}

func (s *Server) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	_ = s.Client.MakeBucket(ctx, Bucket, minio.MakeBucketOptions{}) // The upload shows whether it exists.
	if _, err := s.Client.PutObject(ctx, Bucket, "probe", strings.NewReader("up"), 2, minio.PutObjectOptions{}); err != nil {
		return err
	}
	return s.Client.RemoveObject(ctx, Bucket, "probe", minio.RemoveObjectOptions{})
}

// Put stores an object as any other program would.
func (s *Server) Put(tb testing.TB, key, content string) {
	tb.Helper()
	if _, err := s.Client.PutObject(tb.Context(), Bucket, key, strings.NewReader(content), int64(len(content)), minio.PutObjectOptions{}); err != nil {
		tb.Fatal(err)
	}
}

// Files returns the content of the objects under prefix, by the rest of their keys.
func (s *Server) Files(tb testing.TB, prefix string) map[string]string {
	tb.Helper()
	files := map[string]string{}
	for info := range s.Client.ListObjectsIter(tb.Context(), Bucket, minio.ListObjectsOptions{Prefix: prefix, Recursive: true}) {
		if info.Err != nil {
			tb.Fatal(info.Err)
		}
		object, err := s.Client.GetObject(tb.Context(), Bucket, info.Key, minio.GetObjectOptions{})
		if err != nil {
			tb.Fatal(err)
		}
		content, err := io.ReadAll(object)
		object.Close()
		if err != nil {
			tb.Fatalf("%s: %v", info.Key, err)
		}
		files[strings.TrimPrefix(info.Key, prefix)] = string(content)
	}
	return files
}
