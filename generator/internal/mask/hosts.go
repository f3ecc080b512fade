package launch

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

var (
	homeFolder = regexp.MustCompile(`(?i)((?:\b[a-z]:)?(?:/mnt/[a-z]|/var|/export)?(?:/|\\+)(?:home\d?|users)(?:/|\\+)[^\s/\\"'<>:,;)\]}$]+)((?: \pL+){1,2}\\)?`)
	urlHost    = regexp.MustCompile(`(?i)\b(?:https?|wss?|tcp|grpc|ssh|redis|nats|etcd)://(?:[^\s/@]*@)?([\w.-]*\w|\[[0-9a-f:.]+\])`)
	// ipv4 first passes over versions, which can look the same.
	ipv4 = regexp.MustCompile(`(?:==|version[ =])[\d.]+|(?:^|[^\w.])((?:\d{1,3}\.){3}\d{1,3}(?:\.\d+)*)`)
	ipv6 = regexp.MustCompile(`(?i)\b((?:f[cd][0-9a-f]{2}|fe80):[0-9a-f:]*:[0-9a-f]+)`)
	// innerName matches a name under a suffix that no public site has. A file such as .env.local has no name before it.
	innerName  = regexp.MustCompile(`(?i)(?:^|[^\w.-])((?:[a-z0-9][\w-]*\.)+(?:local|lan|internal|intranet|corp|localdomain|home\.arpa|ts\.net|svc))(?:$|[^\w.-]|\.(?:\s|$))`)
	innerClues = strings.Fields(".local .lan .internal .intranet .corp .home.arpa .ts.net .svc")
	hostPort   = regexp.MustCompile(`(?i)(?:^|[\s'"(=])([a-z][\w.-]*):\d{4,5}\b`)
	sshTarget  = regexp.MustCompile(`\b(?:ssh|scp)\s[^\n@]{0,80}?([\w.-]+@[\w.-]+)`)
	// sharedRange is what carriers and Tailscale use.
	sharedRange = netip.MustParsePrefix("100.64.0.0/10")
	publicSites = strings.Fields(`github.com githubusercontent.com gitlab.com huggingface.co hf.co modelscope.cn docker.com docker.io ghcr.io
		nvidia.com amd.com pytorch.org vllm.ai sglang.ai ollama.com arxiv.org`)
)

func (w *masking) hidePlaces() {
	if w.mentions("/home", "/users", `\users`) {
		w.hideHomes()
	}
	if w.mentions("://") {
		w.replace(urlHost, HiddenHost, "a host name", w.hidesHost)
	}
	if hasDottedQuad(w.text) {
		w.replace(ipv4, HiddenHost, "a private address", isPrivateAddress)
	}
	if w.mentions("fc", "fd", "fe80") && strings.Count(w.text, ":") > 1 {
		w.replace(ipv6, HiddenHost, "a private address", isPrivateAddress)
	}
	if w.mentions(innerClues...) {
		w.replace(innerName, HiddenHost, "a host name", w.hidesHost)
	}
	if w.mentions("ssh ", "scp ") {
		w.replace(sshTarget, HiddenHost, "a host name", nil)
	}
	if w.AllHosts && w.mentions(":") {
		w.replace(hostPort, HiddenHost, "a host name", w.hidesHost)
	}
	if w.mentions("host", "addr") {
		w.hideNamed(func(n named) bool { return isHostName(n.words) }, w.hostEdits)
	}
}

// hideHomes writes home folders as ~. The same letters in a web address are no folder.
func (w *masking) hideHomes() {
	var edits []edit
	for _, match := range homeFolder.FindAllStringSubmatchIndex(w.text, -1) {
		start, end := match[2], match[3]
		if match[4] >= 0 && strings.Contains(w.text[start:end], `\`) {
			end = match[5] - 1 // A name on Windows may have spaces.
		}
		word := start
		for word > 0 && start-word < 200 && strings.IndexByte(" \t\n\"'=,(<[", w.text[word-1]) < 0 {
			word--
		}
		before := w.lower[word:start]
		if strings.HasPrefix(before, "http") || before != "" && isLetter(before[0]) && !strings.Contains(before, ":") {
			continue
		}
		if colon := strings.LastIndexByte(before, ':') + 1; strings.HasPrefix(before[colon:], "/") && !strings.HasPrefix(before[colon:], "//") {
			start = word + colon // As in /nfs/home/NAME.
		}
		edits = append(edits, edit{start, end, "~", "a home folder"})
	}
	w.apply(edits)
}

// hasDottedQuad reports whether text has three points with only digits between them.
func hasDottedQuad(text string) bool {
	points := 0
	for i := range len(text) {
		if text[i] == '.' {
			if points++; points == 3 {
				return true
			}
		} else if !isDigit(text[i]) {
			points = 0
		}
	}
	return false
}

func isPrivateAddress(text string) bool {
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return err == nil && (ip.IsPrivate() || ip.IsLinkLocalUnicast() || sharedRange.Contains(ip))
}

// hidesHost reports whether a name or an address says whose machine it is.
func (m Masker) hidesHost(host string) bool {
	name := strings.ToLower(host)
	if ip, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return isPrivateAddress(name) || m.AllHosts && !ip.IsLoopback() && !ip.IsUnspecified()
	}
	if host == HiddenHost || host == Hidden || name == "localhost" || name == "host.docker.internal" {
		return false
	}
	if !strings.Contains(name, ".") || innerName.MatchString(name) {
		return true
	}
	return m.AllHosts && !slices.ContainsFunc(publicSites, func(site string) bool { return name == site || strings.HasSuffix(name, "."+site) })
}

// isHostName reports whether the words of a name say that its value is a machine.
func isHostName(words []string) bool {
	return len(words) > 0 && slices.Contains([]string{"host", "hostname", "addr"}, words[len(words)-1]) && !slices.Contains(words, "no")
}

var (
	bareHost = regexp.MustCompile(`^([\w.-]*[A-Za-z.][\w.-]*)(?::\d+)?$`)
	// quantity is a number or a size, such as that of the host's memory.
	quantity = regexp.MustCompile(`(?i)^\d+(\.\d+)?([kmgt]i?b?)?$`)
)

func (m Masker) hidesNamedHost(value string) bool {
	match := bareHost.FindStringSubmatch(value)
	return match != nil && !quantity.MatchString(value) && !slices.Contains(noSecrets, strings.ToLower(value)) && m.hidesHost(match[1])
}

// hostEdits hides the machine in --host NAME and MASTER_ADDR=NAME.
func (w *masking) hostEdits(n named) []edit {
	if len(n.values) == 0 {
		return nil
	}
	v := n.values[0]
	value := w.text[v.start:v.end]
	if n.prose && (n.spoken || !v.endsLine) || !w.hidesNamedHost(value) {
		return nil
	}
	host, _, _ := strings.Cut(value, ":")
	return []edit{{v.start, v.start + len(host), HiddenHost, "a host name"}}
}
