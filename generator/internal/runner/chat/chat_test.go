package chat

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

type canned struct {
	status int
	body   string
}

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: c.status, Body: io.NopCloser(strings.NewReader(c.body))}, nil
}

// play streams a canned answer, and returns the tokens of each piece too.
func play(tb testing.TB, answer canned) (reply Reply, tokens []int, err error) {
	tb.Helper()
	c, err := New("box.test:8000", "secret-key", nil)
	if err != nil {
		tb.Fatal(err)
	}
	c.http.Transport = answer
	reply, err = c.Stream(tb.Context(), Body("{}"), func(p Piece) { tokens = append(tokens, p.Tokens) })
	return reply, tokens, err
}

func text(extra string) string {
	return `data: {"choices":[{"delta":{"content":"a"}}]` + extra + "}\n\n"
}

func usage(n int) string {
	return fmt.Sprintf(`,"usage":{"prompt_tokens":9,"completion_tokens":%d}`, n)
}

const (
	finish = `data: {"choices":[{"delta":{},"finish_reason":"length"}]}` + "\n\n"
	done   = "data: [DONE]\n\n"
)

var streams = []struct{ name, body, want string }{
	{"running usage", text(usage(1)) + text(usage(4)) + finish + done, "[1 3] counted, 4 of 9"},
	{"held-back text", text(usage(1)) + `data: {"choices":[{"delta":{}}]` + usage(3) + "}\n" + finish + done, "[1 2] counted, 3 of 9"},
	{"role chunk", `data: {"choices":[{"delta":{"content":""}}]` + usage(1) + "}\n" + text(usage(2)) + finish + done, "[2] counted, 2 of 9"},
	{"timings", text(`,"timings":{"cache_n":7,"prompt_n":2,"predicted_n":2}`) + finish + done, "[2] counted, 2 of 9"},
	{"final usage", text("") + text("") + finish + `data: {"choices":[]` + usage(50) + "}\n" + done, "[1 1] chunks, 50 of 9"},
	{"usage on the last text", text("") + text(usage(50)) + finish + done, "[1 1] chunks, 50 of 9"},
	{"zero until the end", text(usage(0)) + text(usage(50)) + finish + done, "[1 1] chunks, 50 of 9"},
	{"all in one chunk", `data: {"choices":[{"delta":{"content":"a"},"finish_reason":"stop"}]` + usage(50) + "}\n" + done, "[1] chunks, 50 of 9"},
	{"loose framing", ": ping\r\nevent: x\r\ndata:" + `{"choices":[{"delta":{"reasoning":"a"}}],"usage":null,"error":null}` + "\r\n" + finish + "data:[DONE]", "[1] chunks, 0 of 0"},
	{"no [DONE]", text("") + finish, "the stream ended without [DONE]"},
	{"no finish reason", text("") + done, "the stream ended without a finish reason"},
	{"flat error", text("") + `data: {"object":"error","message":"boom"}` + "\n" + done, "error inside the stream: boom"},
	{"error field", `error: {"message":"boom"}` + "\n", "error inside the stream: boom"},
	{"error body", `{"error":{"message":"secret-key at box.test:8000\u001b[0m"}}`, "error inside the stream: REDACTED at the server [0m"},
	{"not streamed", `{"choices":[{"message":{"content":"a"}}]}`, "the answer is not a stream of chat chunks"},
	{"broken event", "data: {\"cho\n", `the stream holds an event that is not a chat chunk: {"cho`},
}

func TestStream(t *testing.T) {
	for _, tt := range streams {
		reply, tokens, err := play(t, canned{200, tt.body})
		got := fmt.Sprintf("%v %s, %d of %d", tokens, map[bool]string{true: "counted", false: "chunks"}[reply.Counted], reply.OutputTokens, reply.PromptTokens)
		if err != nil {
			got = err.Error()
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func FuzzStream(f *testing.F) {
	for _, tt := range streams {
		f.Add(tt.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		reply, tokens, err := play(t, canned{200, body})
		if len(tokens) != reply.Pieces || err != nil && strings.Contains(err.Error(), "secret-key") {
			t.Errorf("%d pieces of %d, %v", len(tokens), reply.Pieces, err)
		}
	})
}

func TestOverCapacity(t *testing.T) {
	for body, want := range map[string]bool{
		`{"error":{"message":"request (2015 tokens) exceeds the available context size (1024 tokens)"}}`:    true,
		`{"error":{"message":"This model's maximum context length is 4096 tokens."}}`:                       true,
		`{"object":"error","message":"The input (9 tokens) is longer than the model's context length (8)"}`: true,
		`{"error":"the input length exceeds the context length"}`:                                           true,
		`{"error":"context deadline exceeded"}`:                                                             false,
		`{"detail":"rate limit exceeded"}`:                                                                  false,
		`<html>Bad Request</html>`:                                                                          false,
	} {
		if _, _, err := play(t, canned{400, body}); OverCapacity(err) != want || Status(err) != 400 {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"localhost:8000":                         "http://localhost:8000/v1/models local",
		"http://[::1]:8000/v1/":                  "http://[::1]:8000/v1/models local",
		"http://0.0.0.0:80/v1/chat/completions":  "http://0.0.0.0:80/v1/models local",
		"https://a.test/llm":                     "https://a.test/llm/v1/models remote",
		"https://a.test/api/v4/chat/completions": "https://a.test/api/v4/models remote",
		"https://me:secret@a.test":               "refused",
		"https://a.test/?key=secret":             "refused",
		"ftp://a.test":                           "refused",
		"http://":                                "refused",
	} {
		got := "refused"
		if c, err := New(address, "", nil); err == nil {
			got = c.Address() + c.API("/models") + map[bool]string{true: " local", false: " remote"}[c.Local()]
		} else if strings.Contains(err.Error(), "secret") {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
