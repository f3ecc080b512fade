package chat

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"benchsite/generator/internal/input/mask"
)

const (
	connectTimeout = 30 * time.Second
	queryTimeout   = 30 * time.Second
	maxAnswerSize  = 64 << 20
)

// A Dialer opens a connection, as [net.Dialer.DialContext] does.
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// A Client talks to one server. It is safe for concurrent use once its fields
// are set.
type Client struct {
	Model   string
	Dialect Dialect

	root *url.URL // where an engine's own routes begin
	api  string   // the path from root to the OpenAI routes
	key  string
	http *http.Client
}

// New returns a client for the server at address, which may be given with or
// without a scheme, "/v1" or "/v1/chat/completions". A nil dial uses the network.
func New(address, key string, dial Dialer) (*Client, error) {
	root, api, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		DialContext:         dial,
		TLSHandshakeTimeout: connectTimeout,
		// Every request has a connection of its own: an idle one can hold a
		// server's thread, and compression would hold tokens back.
		DisableKeepAlives:  true,
		DisableCompression: true,
	}
	if dial == nil {
		transport.DialContext = (&net.Dialer{Timeout: connectTimeout}).DialContext
		transport.Proxy = http.ProxyFromEnvironment
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{root: root, api: api, key: key, http: &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

func parseAddress(address string) (root *url.URL, api string, err error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	root, err = url.Parse(address)
	switch {
	case err != nil, root.Hostname() == "", root.Scheme != "http" && root.Scheme != "https":
		return nil, "", errors.New("the URL is not an HTTP address; write it like http://127.0.0.1:8000")
	case root.User != nil, root.RawQuery != "":
		return nil, "", errors.New("the URL has a password or a query; leave it out, and put a key in the environment")
	}
	path, exact := strings.CutSuffix(strings.TrimRight(root.Path, "/"), "/chat/completions")
	path, versioned := strings.CutSuffix(path, "/v1")
	root.Path, root.RawPath, root.Fragment = path, "", ""
	if exact && !versioned {
		return root, "", nil
	}
	return root, "/v1", nil
}

// Address returns the server's URL, for messages that are not saved.
func (c *Client) Address() string { return c.root.String() }

// Port returns the server's port.
func (c *Client) Port() int {
	port, _ := net.LookupPort("tcp", cmp.Or(c.root.Port(), c.root.Scheme))
	return port
}

// Local reports whether the address is of this machine.
func (c *Client) Local() bool { return mask.IsLoopback(c.Address()) }

// API returns the path of an OpenAI route such as "/models".
func (c *Client) API(route string) string { return c.api + route }

// Get decodes the JSON answer to a GET into answer.
func (c *Client) Get(ctx context.Context, path string, answer any) error {
	return c.Post(ctx, path, nil, answer)
}

// Post sends question as JSON, and decodes the answer unless answer is nil.
// With no question it is [Client.Get].
func (c *Client) Post(ctx context.Context, path string, question, answer any) error {
	var body []byte
	if question != nil {
		var err error
		if body, err = json.Marshal(question); err != nil {
			return err
		}
	}
	data, err := c.fetch(ctx, path, body)
	if err != nil || answer == nil {
		return err
	}
	if err := json.Unmarshal(data, answer); err != nil {
		return fmt.Errorf("the answer to %s is not the JSON expected", path)
	}
	return nil
}

// Text returns the answer to a GET as it is.
func (c *Client) Text(ctx context.Context, path string) ([]byte, error) {
	return c.fetch(ctx, path, nil)
}

func (c *Client) fetch(ctx context.Context, path string, body []byte) ([]byte, error) {
	ctx, cancel := WithTimeout(ctx, queryTimeout)
	defer cancel()
	response, err := c.send(ctx, path, body)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerSize))
	if err != nil {
		return nil, c.connectionError(ctx, err)
	}
	return data, nil
}

// send makes a request, a POST if it has a body, and accepts only status 200.
func (c *Client) send(ctx context.Context, path string, body []byte) (*http.Response, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, c.root.String()+path, bytes.NewReader(body))
	if err != nil {
		return nil, c.connectionError(ctx, err)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.connectionError(ctx, err)
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // The status says enough without it.
		return nil, c.serverError(response.StatusCode, text)
	}
	return response, nil
}

// WithTimeout limits a wait, so that the client's error says how long it was.
func WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("no complete answer within %v", limit))
}
