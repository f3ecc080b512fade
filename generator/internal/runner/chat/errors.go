package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"benchsite/generator/internal/input/mask"
)

var (
	// ErrUnreachable means that no connection could be made.
	ErrUnreachable = errors.New("cannot connect to the server")
	// ErrNoDone means that a reply was whole but for the closing [DONE].
	ErrNoDone = errors.New("the stream ended without [DONE]")
)

// A ServerError is a failure that the server reported.
type ServerError struct {
	Status  int // 200 when the failure came inside a stream
	Message string
}

func (e *ServerError) Error() string {
	if e.Status == http.StatusOK {
		return "error inside the stream: " + e.Message
	}
	return fmt.Sprintf("HTTP %d: %s", e.Status, e.Message)
}

// A strayEvent is a line of a stream that is not a chat chunk.
type strayEvent string

func (e strayEvent) Error() string {
	return "the stream holds an event that is not a chat chunk: " + string(e)
}

// Quotation returns the part of err's text that the server wrote, which may
// repeat the prompt or the reply.
func Quotation(err error) string {
	if failure, ok := errors.AsType[*ServerError](err); ok {
		return failure.Message
	}
	event, _ := errors.AsType[strayEvent](err)
	return string(event)
}

// Status returns the HTTP status behind err, or 0.
func Status(err error) int {
	if failure, ok := errors.AsType[*ServerError](err); ok {
		return failure.Status
	}
	return 0
}

// OverCapacity reports whether err says that the request did not fit the
// server's context or KV cache.
func OverCapacity(err error) bool {
	failure, ok := errors.AsType[*ServerError](err)
	return ok && noRoom.MatchString(failure.Message)
}

var noRoom = regexp.MustCompile(`(?i)(exceed|longer than).*context (size|length|window)|` +
	`context (size|length).*exceeded|maximum (context|model|allowed) length|kv cache.* (is full|exhausted)`)

// serverError reads the nested, flat and plain forms of an error's body.
func (c *Client) serverError(status int, body []byte) error {
	var flat struct {
		Error           json.RawMessage
		Message, Detail string
	}
	var nested struct{ Message string }
	var plain string
	// A form that does not match leaves its variable empty.
	_ = json.Unmarshal(body, &flat)
	_ = json.Unmarshal(flat.Error, &nested)
	_ = json.Unmarshal(flat.Error, &plain)
	text := strings.TrimSpace(string(body))
	if strings.HasPrefix(text, "<") {
		text = "" // A proxy's page.
	}
	message := cmp.Or(nested.Message, plain, flat.Message, flat.Detail, text, http.StatusText(status))
	return &ServerError{status, c.Clean(message)}
}

// connectionError describes a failure of the network without its addresses.
func (c *Client) connectionError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if failure, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("%w: %s", ErrUnreachable, c.Clean(failure.Err))
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		if failure.Op == "dial" {
			return fmt.Errorf("%w: %s", ErrUnreachable, c.Clean(strings.TrimPrefix(failure.Err.Error(), "connect: ")))
		}
		err = failure.Err
	} else if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("the connection failed: %s", c.Clean(err.Error()))
}

// Clean makes the server's words fit to print and save: one short line
// without the key, the host name or control characters.
func (c *Client) Clean(text string) string {
	const maxLength = 240
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, mask.Hidden)
	}
	text = strings.ReplaceAll(text, c.root.Host, "the server")
	if name := c.root.Hostname(); strings.Contains(name, ".") {
		text = strings.ReplaceAll(text, name, "the server")
	}
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	line := []rune(strings.Join(strings.FieldsFunc(text, blank), " "))
	if len(line) > maxLength {
		return string(line[:maxLength]) + "…"
	}
	return string(line)
}
