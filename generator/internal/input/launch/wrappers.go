package launch

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

var (
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	shells     = []string{"sh", "bash", "zsh", "dash"}
	containers = []string{"docker", "podman", "nerdctl"}
	// prefixes run the rest of their line.
	prefixes = []string{"sudo", "env", "exec", "nohup", "time", "command", "setsid"}
	// terminals take a whole command as one argument.
	terminals = []string{"tmux", "su", "runuser"}
	// pinners tie a program to cores or memory, which changes its speed.
	pinners = []string{"numactl", "taskset"}
	// runners start the program that is among their arguments.
	runners = slices.Concat(pinners, strings.Fields("srun mpirun torchrun timeout nice stdbuf screen tmux uv uvx conda apptainer singularity kubectl docker podman"))
	// chores are what scripts do around the server.
	chores = strings.Fields(`[ : :: rem write-host apt apt-get cat cd chmod cmake conda cp curl docker echo git grep hf huggingface-cli kill
		ln ls make mkdir mv nvidia-smi pip pip3 pkill podman printf read rm rocm-smi sed set sleep source sysctl tail tar tee test
		trap ulimit unset wait wget which killall pgrep logger mail notify-send systemctl journalctl benchsite guidellm aiperf llama-benchy`)
)

// isChore reports whether a call is known not to start a server.
func isChore(args []string) bool {
	return slices.Contains(chores, engines.Program(args[0])) ||
		slices.ContainsFunc(args[:min(3, len(args))], func(arg string) bool {
			return arg == "bench" || arg == "pip" || strings.Contains(arg, "bench_serving") || strings.HasSuffix(arg, ".py") && strings.Contains(arg, "bench")
		})
}

// unwrap peels off sudo, env, containers and inner shells.
func unwrap(call invocation, depth int) []invocation {
	if slices.ContainsFunc(call.args, isOperator) {
		return call.chain(depth)
	}
	for len(call.args) > 0 {
		first := call.args[0]
		switch name := engines.Program(first); {
		case assignment.MatchString(first):
			variable, value, _ := strings.Cut(first, "=")
			call.env[variable], call.args = value, call.args[1:]
		case name == "ssh" && len(call.args) > 1:
			return call.remote(depth)
		case slices.Contains(prefixes, name):
			call.private = append(call.private, account(call.args)...)
			call.args = skipOptions(call.args[1:])
		case slices.Contains(containers, name) && call.image == "" && slices.Contains(call.args[:min(3, len(call.args))], "run"):
			outer := call.remains()
			call = dockerRun(call.args[slices.Index(call.args, "run")+1:], call.env)
			call.private, call.assigned = outer.private, outer.assigned
			if call.image == "" {
				return []invocation{outer}
			}
		case name == "eval":
			return call.inner(strings.Join(call.args[1:], " "), depth)
		case slices.Contains(terminals, name) && call.quotedCommand() != "":
			return call.inner(call.quotedCommand(), depth)
		default:
			if script, ok := innerScript(call.args); ok {
				return call.inner(script, depth)
			}
			return []invocation{call}
		}
	}
	return []invocation{call}
}

// quotedCommand returns the argument of several words, if no other starts an engine.
func (call invocation) quotedCommand() string {
	if !call.startsEngine() {
		if i := slices.IndexFunc(call.args, func(arg string) bool { return strings.Contains(arg, " ") }); i > 0 {
			return call.args[i]
		}
	}
	return ""
}

func skipOptions(args []string) []string {
	for len(args) > 0 && mask.IsFlag(args[0]) {
		if (args[0] == "-u" || args[0] == "--user") && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// innerScript returns the script of "bash -c SCRIPT", wherever in the arguments that is.
func innerScript(args []string) (string, bool) {
	shell := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(shells, engines.Program(arg)) })
	for i := shell + 1; shell >= 0 && i+1 < len(args) && mask.IsFlag(args[i]); i++ {
		if args[i][1] != '-' && strings.Contains(args[i], "c") {
			return args[i+1], true
		}
	}
	return "", false
}

func (call invocation) inner(script string, depth int) []invocation {
	return call.around(shellCalls(script, call.env, depth+1))
}

func isOperator(arg string) bool {
	return slices.Contains([]string{"&&", "||", "|", "|&", "&", ";"}, arg)
}

// chain returns the commands of words that no shell has taken apart, as those after "ssh rig" are.
func (call invocation) chain(depth int) []invocation {
	var calls []invocation
	for args := call.args; len(args) > 0 && len(calls) < maxCalls; {
		end := slices.IndexFunc(args, isOperator)
		if end < 0 {
			end = len(args)
		}
		calls = append(calls, unwrap(invocation{args: args[:end], env: maps.Clone(call.env)}, depth)...)
		args = args[min(end+1, len(args)):]
	}
	return call.around(calls)
}

// around puts calls into the container of this one. Its image makes any program
// pass for its engine, so where the engine is named, the others stay outside.
func (call invocation) around(calls []invocation) []invocation {
	named := slices.ContainsFunc(calls, invocation.startsEngine)
	for i, inner := range calls {
		if inner.image == "" && len(inner.args) > 0 && !isChore(inner.args) && (!named || inner.startsEngine()) {
			calls[i].image, calls[i].options, calls[i].envFiles = call.image, call.options, call.envFiles
		}
	}
	return append(calls, call.remains())
}

func (call invocation) startsEngine() bool {
	e, _ := call.engine()
	return e.Name != ""
}

// remote returns what ssh runs on another machine.
func (call invocation) remote(depth int) []invocation {
	found, command := sshTarget(call.args[1:])
	call.private, call.args = append(call.private, found...), command
	if len(command) == 1 {
		return call.inner(command[0], depth)
	}
	return unwrap(call, depth)
}

var (
	// dockerSwitches take no value; all other options of "docker run" take one.
	dockerSwitches = strings.Fields(`detach init interactive no-healthcheck oom-kill-disable privileged publish-all quiet
		read-only replace rm sig-proxy tty d i t P q`)
	dockerAliases = map[string]string{
		"e": "env", "v": "volume", "p": "publish", "w": "workdir", "u": "user", "m": "memory", "h": "hostname", "l": "label",
		"net": "network", "d": "detach", "i": "interactive", "t": "tty",
	}
)

// dockerRun reads the arguments of "docker run". The container sees only the
// variables of outer that are passed to it.
func dockerRun(args []string, outer map[string]string) invocation {
	call := invocation{env: map[string]string{}}
	options := map[string][]string{}
	for ; len(args) > 0 && (mask.IsFlag(args[0]) || standsForOptions(args)); args = args[1:] {
		if !mask.IsFlag(args[0]) {
			options[engines.OpenArguments] = append(options[engines.OpenArguments], args[0])
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		short := args[0][1] != '-'
		if short && strings.Trim(name, "ditPq") == "" {
			continue
		}
		switch {
		case short && len(name) > 1: // As in -p8000:8000 and -eNAME=value.
			name, value = name[:1], args[0][2:]
		case slices.Contains(dockerSwitches, name):
			value = cmp.Or(value, "true")
		case !hasValue && len(args) > 1:
			args = args[1:]
			value = args[0]
		}
		name = cmp.Or(dockerAliases[name], name)
		options[name] = append(options[name], value)
	}
	if len(args) == 0 {
		return call
	}
	call.image, call.args = args[0], slices.Concat(options["entrypoint"], args[1:])
	call.setEnv(options["env"], outer)
	call.options, call.envFiles = options, options["env-file"]
	return call
}

// beforeImage matches an argument that cannot come after the image: docker's
// commonest options, or the image itself.
var beforeImage = regexp.MustCompile(`^(-[evp]|-it|--(env|volume|gpus|name|net|network|ipc|rm|shm-size|entrypoint|runtime|ulimit)(=.*)?|[a-z][\w.-]*/[a-z][\w./-]*:[\w.-]+|\$\{?(?i:\w*(image|img))\w*\}?)$`)

// standsForOptions reports whether the first argument is a variable that holds
// options of docker, and not the image.
func standsForOptions(args []string) bool {
	return engines.IsOpenList(args[0]) || engines.IsOpen(args[0]) && !beforeImage.MatchString(args[0]) && len(args) > 1 && (beforeImage.MatchString(args[1]) || engines.IsOpenList(args[1]))
}

// setEnv takes variables given as NAME=value, or as NAME to pass one through.
func (call invocation) setEnv(variables []string, outer map[string]string) {
	for _, variable := range variables {
		name, value, stated := strings.Cut(variable, "=")
		if !stated {
			value = cmp.Or(outer[name], "$"+name)
		}
		call.env[name] = value
	}
}

// containerLimits are the options of a container that can change its speed.
var containerLimits = []string{"gpus", "cpus", "cpuset-cpus", "cpuset-mems", "memory", "shm-size", "ipc"}

// unlistedOptions are no settings of a container.
var unlistedOptions = []string{"env", "entrypoint", "detach", "rm", "tty", "interactive", "label", "log-opt", "health-cmd"}

func containerSettings(options map[string][]string) []run.Setting {
	var settings []run.Setting
	for name, values := range options {
		if !slices.Contains(unlistedOptions, name) && len(values) > 0 {
			value := strings.Trim(strings.Join(slices.Sorted(slices.Values(values)), " "), `"`)
			settings = append(settings, run.Setting{Name: "docker." + name, Value: value, Incidental: !slices.Contains(containerLimits, name), Open: engines.IsUndecided(value)})
		}
	}
	return settings
}
