package launch

import (
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

// Masked returns a launch with what is private in it hidden, what it then says,
// and what was hidden. The masker's patterns go first. What they miss and the
// parser finds is hidden after them, so no syntax is read but not masked.
func Masked(masker mask.Masker, text string) (masked string, c Command, found []mask.Finding) {
	if text == "" {
		return "", Command{}, nil
	}
	c = Parse(text)
	masked, found = masker.Text(text)
	missed := slices.DeleteFunc(c.Private, func(f mask.Finding) bool {
		return slices.ContainsFunc(found, func(seen mask.Finding) bool { return seen.Text == f.Text })
	})
	masked, more := masker.Known(masked, missed)
	if masked != text {
		c = Parse(masked)
	}
	c.Private = nil
	return masked, c, append(found, more...)
}

var markdownCode = regexp.MustCompile("(?s)```[^\n]*\n(.*?)```|`([^`\n]+)`")

// PrivateInCode returns what the parser finds private in the code of a Markdown text.
func PrivateInCode(markdown string) []mask.Finding {
	if !strings.Contains(markdown, "`") {
		return nil
	}
	var found []mask.Finding
	for _, m := range markdownCode.FindAllStringSubmatch(markdown, maxCalls) {
		found = append(found, Parse(m[1]+m[2]).Private...)
	}
	return found
}

// findPrivate returns the secrets, hosts and users that a call is given.
func (call invocation) findPrivate() []mask.Finding {
	found := slices.Clip(call.private)
	call.env = call.environment()
	for _, v := range call.variables() {
		found = append(found, mask.InValue(v.name, v.value)...)
	}
	found = append(found, account(call.args)...)
	for _, s := range containerSettings(call.options) {
		found = append(found, mask.InValue(s.Name, s.Value)...)
	}
	found = append(found, call.machines()...)
	e, args := call.engine()
	if e.Name == "" {
		args = nil
	}
	return slices.Concat(found, engines.Unknown.PrivateInFlags(call.args[:len(call.args)-len(args)], call.env), e.PrivateInFlags(args, call.env))
}

var (
	// copiers reach another machine through an argument like "rig:/models".
	copiers = []string{"scp", "rsync", "sshfs", "mount"}
	// hostOptions are the short options that list machines.
	hostOptions = map[string]string{"docker": "-H", "sparkrun": "-H", "launch-cluster.sh": "-n", "mpirun": "-H", "rpc-server": "-H", "srun": "-w", "pdsh": "-w"}
)

// machines returns those that a call reaches other than by a flag that is named for it.
func (call invocation) machines() []mask.Finding {
	found := mask.InValue("server", call.image) // A registry of one's own.
	for i, arg := range call.args {
		name := engines.Program(call.args[0])
		target, _, remote := strings.Cut(arg, ":")
		switch {
		case arg == "ssh" && i > 0 && !isChore(call.args), arg == "autossh", arg == "mosh":
			reached, _ := sshTarget(call.args[i+1:])
			return append(found, reached...)
		case remote && len(target) > 1 && slices.Contains(copiers, name), i > 0 && call.args[i-1] != "" && call.args[i-1] == hostOptions[name]:
			found = append(found, login(target)...)
		}
	}
	return found
}

// login returns the user and the machine of "ada@rig", or of several with commas.
func login(target string) []mask.Finding {
	var found []mask.Finding
	for host := range strings.SplitSeq(strings.TrimPrefix(target, "ssh://"), ",") {
		if user, rest, ok := strings.Cut(host, "@"); ok {
			found, host = append(found, mask.InValue("user", user)...), rest
		}
		found = append(found, mask.InValue("host", host)...)
	}
	return found
}

// sshValued are the options of ssh that take a value.
const sshValued = "BbcDEeFIiJLlmOoPpQRSWw"

// sshTarget returns the machines and users in the arguments of ssh, and the command after them.
func sshTarget(args []string) (found []mask.Finding, command []string) {
	for reached := false; len(args) > 0 && (!reached || strings.HasPrefix(args[0], "-")); args = args[1:] {
		option := args[0]
		switch letter := strings.IndexAny(option, sshValued); {
		case !strings.HasPrefix(option, "-"):
			found, reached = append(found, login(option)...), true
		case letter >= 0 && letter < len(option)-1:
			found = append(found, sshOption(option[letter], option[letter+1:])...)
		case letter >= 0 && len(args) > 1:
			args = args[1:]
			found = append(found, sshOption(option[letter], args[0])...)
		}
	}
	return found, args
}

// sshOption returns what is private in the value of one of ssh's options.
func sshOption(letter byte, value string) []mask.Finding {
	switch letter {
	case 'l':
		return mask.InValue("user", value)
	case 'J':
		return login(value)
	case 'L', 'R':
		return login(strings.ReplaceAll(value, ":", ","))
	case 'o':
		name, value, _ := strings.Cut(value, "=")
		return mask.InValue(name, value)
	}
	return nil
}

// account returns the user of "sudo -u ada", "su - ada" or "chown ada:ada".
func account(args []string) []mask.Finding {
	if len(args) < 2 || !slices.Contains([]string{"sudo", "su", "runuser", "chown"}, engines.Program(args[0])) {
		return nil
	}
	for i, arg := range args[1:] {
		if user, ok := strings.CutPrefix(arg, "--user="); ok {
			return mask.InValue("user", user)
		}
		if !strings.HasPrefix(arg, "-") {
			if option := args[i]; option == "-u" || option == "--user" || engines.Program(args[0]) != "sudo" && option != "-c" {
				return mask.InValue("user", arg)
			}
			break
		}
	}
	return nil
}
