package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/process"
	"benchsite/generator/internal/runner/progress"
)

const (
	healthPoll = 200 * time.Millisecond
	stopGrace  = 30 * time.Second
)

// connect launches the server if need be, and finds out what it is and where
// it runs. It returns the port that it chose, if any, and what stops the server.
func (s *session) connect(ctx context.Context) (port string, stop func(), err error) {
	if strings.Contains(s.Launch, config.PortPlaceholder) {
		if port, err = freePort(); err != nil {
			return "", nil, err
		}
	}
	client, err := chat.New(withPort(s.URL, port), s.key.value, s.Dial)
	if err != nil {
		return "", nil, err
	}
	stop = func() {}
	if s.Launch != "" {
		if stop, err = s.launch(ctx, client, withPort(s.Launch, port)); err != nil {
			return "", nil, s.explain(client, err)
		}
	}
	if err := s.inspect(ctx, client); err != nil {
		stop()
		return "", nil, s.explain(client, err)
	}
	return port, stop, nil
}

func (s *session) inspect(ctx context.Context, client *chat.Client) (err error) {
	if s.server, err = engine.Detect(ctx, client, s.stated()); err != nil {
		return err
	}
	if s.DryRun {
		if err := s.server.CheckKey(ctx); err != nil {
			return err
		}
	} else {
		ctx, cancel := chat.WithTimeout(ctx, s.Timeout)
		defer cancel()
		if err := s.server.Greet(ctx); err != nil {
			return fmt.Errorf("the first request failed: %w", err)
		}
	}
	if client.Local() && !s.NoHardware {
		s.machine, err = host.Inspect(ctx, s.GPUs)
	}
	return err
}

// explain adds the address, and a cure where there is a usual one.
func (s *session) explain(client *chat.Client, err error) error {
	cure := ""
	switch status := chat.Status(err); {
	case engine.Refused(err) && s.key.value == "":
		cure = "; no key was sent: put the server's key in " + ownKeyVariable +
			", or name its variable with --api-key-env (api_key_env in " + config.FileName + "), as even OPENAI_API_KEY is sent only when named"
	case engine.Refused(err):
		cure = "; check the key in " + s.key.variable
	case s.Launch != "":
	case errors.Is(err, chat.ErrUnreachable), status >= 300 && status < 400, status == 404:
		cure = "; check the URL, and that an OpenAI-compatible server is running there"
	}
	return fmt.Errorf("%s: %w%s", client.Address(), err, cure)
}

// launch starts the server and waits until it is healthy.
func (s *session) launch(ctx context.Context, client *chat.Client, command string) (stop func(), err error) {
	if err := engine.Healthy(ctx, client); err == nil || chat.Status(err) != 0 {
		return nil, errors.New("a server answers here already, and would be measured in place of the launched one; stop it, or use another port")
	}
	fmt.Fprintf(s.Progress, "Starting the server: %s\n", s.concealLaunch(command))
	server, err := process.Start(command, s.Site)
	if err != nil {
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	showOutput := func() {
		if output := server.Output(); output != "" {
			fmt.Fprintf(s.Progress, "The server's last output:\n  %s\n", strings.ReplaceAll(s.conceal(output), "\n", "\n  "))
		}
	}
	if err := s.awaitHealth(ctx, client, server); err != nil {
		if ctx.Err() == nil {
			showOutput()
		}
		server.Stop(stopGrace)
		return nil, err
	}
	return func() {
		if server.Ended() != nil {
			showOutput()
		}
		server.Stop(stopGrace)
	}, nil
}

func (s *session) awaitHealth(ctx context.Context, client *chat.Client, server *process.Process) error {
	start, told := time.Now(), time.Now()
	late := fmt.Errorf("the server was not healthy after %v; check its port, or allow a longer start timeout", s.StartTimeout)
	waiting, cancel := context.WithTimeout(ctx, s.StartTimeout)
	defer cancel()
	for {
		err := engine.Healthy(waiting, client)
		if ended := server.Ended(); ended != nil {
			return fmt.Errorf("%w before the server was healthy; it must start the server and stay in the foreground", ended)
		}
		if err == nil {
			return nil
		}
		if time.Since(told) > 30*time.Second {
			told = time.Now()
			fmt.Fprintf(s.Progress, "Waiting for the server, %s so far: %v\n", progress.Span(time.Since(start)), err)
		}
		select {
		case <-time.After(healthPoll):
		case <-waiting.Done():
			return cmp.Or(ctx.Err(), late)
		}
	}
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("finding a free port: %w", err)
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// withPort fills in the port, once one is chosen.
func withPort(text, port string) string {
	if port == "" {
		return text
	}
	return strings.ReplaceAll(text, config.PortPlaceholder, port)
}
