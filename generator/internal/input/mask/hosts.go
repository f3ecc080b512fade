package mask

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

const (
	aHost      = "a host name"
	likelyHost = "a host name with its port"
	anAddress  = "a private address"
	// innerSuffixes are those that no public site has.
	innerSuffixes = `local|lan|internal|intranet|corp|localdomain|home\.arpa|ts\.net|svc`
	versionWords  = `version|driver|tensorrt|trt|cudnn|cuda|nccl|rocm|firmware|bios|build|release`
)

var (
	urlHost = regexp.MustCompile(`(?i)(?:https?|wss?|tcp|grpc|ssh|redis|nats|etcd|socks5h?|ray|nfs|smb|lm)://(?:[^\s/@]*@)?([\w.-]*[a-z0-9]|\[[0-9a-f:.]+\])`)
	// shareHost matches the machine of \\nas\models.
	shareHost = regexp.MustCompile(`(?:^|[\s"'=(])\\\\(?:\\\\)?([A-Za-z0-9][\w.-]+)\\+\w`)
	ipv4      = regexp.MustCompile(`(?:^|[^\d.]|[^\d]\.)((?:\d{1,3}\.){3}\d{1,3}(?:\.\d+)*)`)
	// beforeVersion matches the end of a text after which "10.8.0.43" is a version.
	beforeVersion = regexp.MustCompile(`(?:[a-z]|==|(?:` + versionWords + `)(?:-llm)?[\s"':=*_|-]{1,4})$`)
	namesVersion  = regexp.MustCompile(`(?i)` + versionWords)
	// spelledIPv4 is an address in the name of a file or of a cloud's machine. Few numbers but an address begin so.
	spelledIPv4 = regexp.MustCompile(`(?i)(?:^|[^0-9.])(192[-_]168(?:[-_]\d{1,3}){2}|\bip(?:-\d{1,3}){4})(?:$|\D)`)
	ipv6        = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])((?:f[cd][0-9a-f]{2}|fe80):[0-9a-f:]*:[0-9a-f]+)`)
	// innerName matches a name under an inner suffix. A file such as .env.local has no name before it.
	innerName  = regexp.MustCompile(`(?i)(?:^|[^\w.-])_*((?:[a-z0-9][\w-]*\.)+(?:` + innerSuffixes + `))(?:$|[^a-z0-9.-]|\.(?:\s|$))`)
	innerClues = strings.Fields(".local .lan .internal .intranet .corp .home.arpa .ts.net .svc")
	hostPort   = regexp.MustCompile(`(?i)(?:^|[\s'"(=])([a-z][\w.-]*):\d{4,5}\b`)
	// rpcDevice matches how llama.cpp names the device of another machine.
	rpcDevice = regexp.MustCompile(`RPC\d*\[([\w.-]+):\d+\]`)
	// loggedHost matches the machine in what uname prints, and in a line of the system's log.
	loggedHost = regexp.MustCompile(`(?:\b(?:Linux|Darwin)|\d\d:\d\d:\d\d) ([A-Za-z][\w.-]*) (?:\d+\.\d+\.\d\S* (?:#\d|Darwin)|[\w.-]+\[\d+\]: )`)
	// slurmNodes matches the machines that a job asks for or avoids, as in "gpu[01-04],rig".
	slurmNodes = regexp.MustCompile(`(?:--nodelist[ =]|NODELIST=|(?:#SBATCH|\b(?:sbatch|salloc|srun))(?:[ \t]+-\S+(?: +[^\s-]\S*)?)*?[ \t]+(?:-[wx] ?|--exclude[ =]))[ \t]*["']?([A-Za-z][\w.,\[\]-]*)`)
	// sharedRange is what carriers and Tailscale use.
	sharedRange = netip.MustParsePrefix("100.64.0.0/10")
	publicSites = strings.Fields(`github.com githubusercontent.com gitlab.com huggingface.co hf.co modelscope.cn docker.com docker.io ghcr.io
		nvidia.com amd.com pytorch.org vllm.ai sglang.ai ollama.com arxiv.org`)
)

func (w *masking) hideHosts() {
	if w.mentions("://") {
		w.replace(urlHost, HiddenHost, aHost, w.hidesHost)
	}
	if w.mentions(`\\`) {
		w.replace(shareHost, HiddenHost, aHost, func(host string) bool { return !strings.HasPrefix(host, "wsl") })
	}
	if hasDottedQuad(w.text) {
		w.hideIPv4()
	}
	if w.mentions("192-168", "192_168", "ip-1") {
		w.replace(spelledIPv4, HiddenHost, anAddress, nil)
	}
	if w.mentions("fc", "fd", "fe80") && strings.Count(w.text, ":") > 1 {
		w.replace(ipv6, HiddenHost, anAddress, isPrivateAddress)
	}
	if w.mentions(innerClues...) {
		w.replace(innerName, HiddenHost, aHost, w.hidesHost)
	}
	if w.mentions("rpc") {
		w.replace(rpcDevice, HiddenHost, aHost, Masker{AllHosts: true}.hidesHost)
	}
	if w.mentions("linux ", "darwin ", "]: ") {
		w.replace(loggedHost, HiddenHost, aHost, isTelling)
	}
	if w.mentions("nodelist", "sbatch", "salloc", "srun") {
		w.replace(slurmNodes, HiddenHost, aHost, func(nodes string) bool { return isTelling(nodes) && !slices.Contains(joiningWords, nodes) })
	}
	if w.AllHosts && w.mentions(":") {
		w.replace(hostPort, HiddenHost, likelyHost, w.hidesHost)
	}
	if w.mentions("host", "addr", "rpc", "proxy", "_ip", "-ip", "nodename") {
		w.hideNamed(func(n named) bool { return isHostName(n.words) }, w.namedHostEdits)
	}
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

// hideIPv4 passes over versions, which can look like the addresses that begin with 10.
func (w *masking) hideIPv4() {
	var edits []edit
	for _, match := range ipv4.FindAllStringSubmatchIndex(w.text, -1) {
		start, end := match[2], match[3]
		isVersion := strings.HasPrefix(w.text[start:], "10.") && (w.inVersion && start == 0 || beforeVersion.MatchString(w.lower[max(0, start-20):start]))
		if !isVersion && isPrivateAddress(w.text[start:end]) {
			edits = append(edits, edit{start: start, end: end, with: HiddenHost, what: anAddress})
		}
	}
	w.apply(edits)
}

// hidesHost reports whether a name or an address says whose machine it is.
func (m Masker) hidesHost(host string) bool {
	name := strings.ToLower(host)
	if ip, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return isPrivateAddress(name) || m.AllHosts && !ip.IsLoopback() && !ip.IsUnspecified()
	}
	if host == HiddenHost || host == Hidden || name == "localhost" || name == "host.docker.internal" || name == "host-gateway" {
		return false
	}
	if !strings.Contains(name, ".") || innerName.MatchString(name) {
		return true
	}
	return m.AllHosts && !slices.ContainsFunc(publicSites, func(site string) bool { return name == site || strings.HasSuffix(name, "."+site) })
}
