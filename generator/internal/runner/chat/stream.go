package chat

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"time"

	json "github.com/goccy/go-json"
)

const maxEventSize = 4 << 20

// Stream sends a request and reads its reply, calling each, unless it is nil,
// for every piece. When it fails, the Reply holds what had arrived.
func (c *Client) Stream(ctx context.Context, body Body, each func(Piece)) (Reply, error) {
	reply := Reply{Sent: time.Now()}
	// Real clients keep their connections, so making one is no part of TTFT.
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { reply.Sent = time.Now() }}
	response, err := c.send(httptrace.WithClientTrace(ctx, trace), c.API("/chat/completions"), body)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()

	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxEventSize)
	for lines.Scan() {
		done, err := c.readLine(lines.Bytes(), &reply, each)
		if err != nil && lines.Err() == nil { // Otherwise the line is only cut short.
			return reply, err
		}
		if done {
			return reply, c.judge(&reply, true)
		}
	}
	if err := lines.Err(); err != nil {
		return reply, c.connectionError(ctx, err)
	}
	return reply, c.judge(&reply, false)
}

// readLine adds one line of server-sent events to reply.
func (c *Client) readLine(line []byte, reply *Reply, each func(Piece)) (done bool, err error) {
	field, data, _ := bytes.Cut(line, []byte(":"))
	data = bytes.TrimSpace(data)
	switch {
	case string(field) == "error":
		return false, c.serverError(http.StatusOK, data)
	case string(field) == `{"error"`:
		return false, c.serverError(http.StatusOK, line)
	case string(field) != "data", len(data) == 0:
		return false, nil
	case string(data) == "[DONE]":
		return true, nil
	}
	at := time.Now()
	var e event
	if json.Unmarshal(data, &e) != nil {
		return false, strayEvent(c.Clean(string(data)))
	}
	if e.Error != nil || e.Object == "error" {
		return false, c.serverError(http.StatusOK, data)
	}
	if piece, ok := reply.add(&e, at); ok && each != nil {
		each(piece)
	}
	return false, nil
}

// judge says what is wrong with a stream that has ended.
func (c *Client) judge(reply *Reply, done bool) error {
	switch reply.finish {
	case "length", "stop", "eos", "eos_token", "stop_sequence":
	case "":
		if reply.events == 0 {
			return errors.New("the answer is not a stream of chat chunks")
		}
		return errors.New("the stream ended without a finish reason")
	default:
		return fmt.Errorf("the server ended the reply with %q", c.Clean(reply.finish))
	}
	if !done && !c.Dialect.OmitsDone {
		return ErrNoDone
	}
	return nil
}
