package mask

import (
	"regexp"
	"slices"
	"strings"
)

// The last word of a name says how surely its value is a machine, or a list of them.
var (
	hostWords = strings.Fields("host hostname addr")
	// addressWords have other meanings in a sentence.
	addressWords = strings.Fields("hosts addrs address addresses ip ips nodelist")
	// serviceWords name a machine only if the value has a port, as in "--rpc rig:50052".
	serviceWords = strings.Fields("rpc proxy endpoint endpoints url urls server servers master head worker workers peers prefill decode device devices")
)

// isHostName reports whether the words of a name say that its value is a machine.
func isHostName(words []string) bool {
	if len(words) == 0 || slices.Contains(words, "no") && words[len(words)-1] != "proxy" {
		return false
	}
	last := words[len(words)-1]
	return isOnlyForHosts(words) || slices.Contains(addressWords, last) || slices.Contains(serviceWords, last)
}

func isOnlyForHosts(words []string) bool {
	return slices.Contains(hostWords, words[len(words)-1]) || slices.Equal(words, []string{"node", "name"})
}

var (
	// listedHost is one machine of a list, with any scheme and credentials before it.
	listedHost = regexp.MustCompile(`^(?:\w+://)?(?:[^\s/]*@)?([\w.-]*[A-Za-z.][\w.-]*)(?:(:[\w.-]+)(?:/\S*)?)?$`)
	port       = regexp.MustCompile(`^:(?:80|\d{3,5})$`)
	// quantity is a number or a size, such as that of the host's memory.
	quantity = regexp.MustCompile(`(?i)^\d+(\.\d+)?([kmgt]i?b?)?$`)
)

// hostEdits hides the machines of a value such as "rig:50052,mac:50052" that
// starts at an offset. Its name says that they are the user's own, so public
// names and addresses go too.
func (m Masker) hostEdits(words []string, value string, at int) []edit {
	m.AllHosts = true
	needsPort, separator := slices.Contains(serviceWords, words[len(words)-1]), ","
	if slices.Contains(words, "docker") { // Settings list several values with spaces.
		separator = " "
	}
	if strings.HasPrefix(words[len(words)-1], "device") { // llama-bench lists them with slashes.
		value = strings.ReplaceAll(value, "/", separator)
	}
	var edits []edit
	for item := range strings.SplitSeq(value, separator) {
		start := at + skip(item, 0, " ")
		at += len(item) + 1
		item = strings.TrimSpace(item)
		match := listedHost.FindStringSubmatchIndex(item)
		if match == nil || needsPort && (match[4] < 0 || !port.MatchString(item[match[4]:match[5]])) {
			continue
		}
		if host := item[match[2]:match[3]]; !quantity.MatchString(host) && !slices.Contains(noSecrets, strings.ToLower(host)) && m.hidesHost(host) {
			edits = append(edits, edit{start: start + match[2], end: start + match[3], with: HiddenHost, what: aHost})
		}
	}
	return edits
}

// namedHostEdits hides the machines in --host NAME, --rpc A,B and MASTER_ADDR=NAME.
func (w *masking) namedHostEdits(n named) []edit {
	if len(n.values) == 0 || n.name == HiddenHost && w.text[n.values[0].start-1] == ':' { // That is a port or a path.
		return nil
	}
	v := n.values[0]
	value := w.text[v.start:v.end]
	if n.prose && (n.spoken || !v.endsLine || isPlainWord(value) && !isOnlyForHosts(n.words)) || IsFlag(n.name) && slices.Contains(joiningWords, value) {
		return nil
	}
	return w.hostEdits(n.words, value, v.start)
}
