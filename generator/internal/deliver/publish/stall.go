package publish

import (
	"context"
	"net"
	"net/http"
	"time"
)

// stallLimit is how long a connection may pass no byte before it is given up.
// An upload may take any time, as long as it moves.
const stallLimit = 20 * time.Second

// limitStalls makes a transport's requests fail where they would wait for longer than limit.
func limitStalls(transport *http.Transport, limit time.Duration) {
	dialer := &net.Dialer{Timeout: limit}
	transport.IdleConnTimeout = limit / 2
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &impatientConn{conn, limit}, nil
	}
}

// An impatientConn moves its one deadline with each read and write, so that
// sending a request also extends the wait for its answer.
type impatientConn struct {
	net.Conn
	limit time.Duration
}

func (c *impatientConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit)) // On a closed connection, the read fails too.
	return c.Conn.Read(p)
}

func (c *impatientConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit))
	return c.Conn.Write(p)
}
