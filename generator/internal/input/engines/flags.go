package engines

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// A FlagSet maps canonical names to values.
type FlagSet map[string]string

// OpenArguments is the setting that lists the variables which may hold further flags.
const OpenArguments = "arguments"

var (
	// switches take no value, so a word after one is the model.
	switches = regexp.MustCompile(`^(enable|disable|no|trust|enforce|skip)-|^(async-scheduling|grpc|headless|language-model-only|data-parallel-.*-lb)$`)
	// valued are named like switches, and do take a value.
	valued = []string{"disable-access-log-for-endpoints"}
	// ListFlags add up when they are given more than once.
	ListFlags = []string{"override-tensor", "override-kv", "lora", "lora-scaled", "middleware"}
)

// IsSwitch reports whether a flag takes no value.
func IsSwitch(name string) bool { return switches.MatchString(name) && !slices.Contains(valued, name) }

// ReadFlags reads the arguments of an engine. A flag given twice keeps its last value.
func (e *Engine) ReadFlags(args []string) (flags FlagSet, positional []string) {
	flags = FlagSet{}
	namesModel := slices.ContainsFunc(args, e.isModelFlag)
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if !mask.IsFlag(arg) {
			if IsOpenList(arg) || IsOpen(arg) && len(flags) > 0 && (!e.PositionalModel || len(positional) > 0) {
				flags[OpenArguments] = strings.TrimSpace(flags[OpenArguments] + " " + arg)
			} else {
				positional = append(positional, arg)
			}
			continue
		}
		name, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if e == VLLM && len(name) == 2 && name[0] == 'O' { // -O3
			name, value, attached = "O", name[1:], true
		}
		values := []string{value}
		if !attached {
			n := valueCount(e.canonical(name), args, e.PositionalModel && !namesModel && len(positional) == 0)
			values, args = args[:n], args[n:]
		}
		e.Set(flags, name, values)
	}
	return flags, positional
}

func (e *Engine) isModelFlag(arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return mask.IsFlag(arg) && strings.HasPrefix(name, "model") && slices.Contains(e.ModelFlags, e.canonical(name))
}

// valueCount returns how many of the arguments after a flag belong to it. While
// the model is still to come, the last of them may be that.
func valueCount(name string, args []string, modelToCome bool) int {
	n := 0
	for n < len(args) && !mask.IsFlag(args[n]) && args[n] != "--" {
		if IsOpen(args[n]) && (n > 0 || IsOpenList(args[n]) || IsSwitch(name)) {
			break
		}
		n++
	}
	looksLikeModel := modelToCome && n > 0 && strings.Contains(args[n-1], "/")
	takesList := strings.Contains(name, "name") || strings.Contains(name, "lora")
	oneTooMany := n == 1 && IsSwitch(name) || n == 2 && !takesList && (slices.Contains(valued, name) || !strings.Contains(args[0], "/"))
	if looksLikeModel && oneTooMany {
		return n - 1
	}
	return n
}

// canonical returns the one name of a flag. After a dot come the keys of a JSON value.
func (e *Engine) canonical(name string) string {
	flag, keys, dotted := strings.Cut(name, ".")
	flag = strings.ReplaceAll(flag, "_", "-")
	flag = cmp.Or(e.aliases[flag], e.expand(flag))
	if !dotted {
		return flag
	}
	if e == VLLM {
		keys = strings.ReplaceAll(keys, "-", "_")
	}
	return flag + "." + keys
}

// expand returns the only known flag that begins with an abbreviation, or else the abbreviation.
func (e *Engine) expand(short string) string {
	if len(short) < 5 || slices.Contains(e.ModelFlags, short) {
		return short
	}
	found := ""
	for _, name := range e.abbreviates {
		if strings.HasPrefix(name, short) {
			if found != "" || name == short {
				return short
			}
			found = name
		}
	}
	return cmp.Or(found, short)
}

// Set records one flag with its values.
func (e *Engine) Set(flags FlagSet, name string, values []string) {
	name = e.canonical(name)
	value := "true"
	if len(values) > 0 {
		value = e.spelling(name, strings.Join(values, " "))
	}
	if positive, ok := strings.CutPrefix(name, "no-"); ok && e.negates && (value == "true" || value == "false") {
		name, value = e.canonical(positive), strconv.FormatBool(value == "false")
	}
	if e == LlamaCPP && name == "flash-attn" { // Its help and its logs say on, off and auto.
		value = cmp.Or(map[string]string{"true": "on", "false": "off", "-1": "auto"}[value], value)
	}
	if slices.Contains(ListFlags, name) && flags[name] != "" {
		value = flags[name] + "," + value
	}
	flags.add(name, value)
}

// add records a value, with each key of a JSON object as a flag of its own.
func (flags FlagSet) add(name, value string) {
	if !strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "[") || !json.Valid([]byte(value)) {
		flags[name] = value
		return
	}
	var parsed any
	decoder := json.NewDecoder(strings.NewReader(value))
	decoder.UseNumber()
	_ = decoder.Decode(&parsed) // It is valid.
	flags.addJSON(name, parsed)
}

func (flags FlagSet) addJSON(name string, value any) {
	switch value := value.(type) {
	case string:
		flags[name] = value
		return
	case json.Number:
		flags[name] = plainNumber(value.String())
		return
	case map[string]any:
		for key, inner := range value {
			flags.addJSON(name+"."+key, inner)
		}
		if len(value) > 0 {
			return
		}
	}
	text, _ := json.Marshal(value) // It was JSON a moment ago.
	flags[name] = string(text)
}

var (
	// llamaSwitches are written 0 or 1 by llama-bench, and bare by the server.
	llamaSwitches = strings.Fields(`flash-attn mmap no-kv-offload no-op-offload no-host direct-io embeddings cpu-strict kv-unified
		run-time-repack fused-moe grouped-expert-routing graph-reuse merge-qkv merge-up-gate-experts rope-cache scheduler-async
		transparent-huge-pages no-fug no-fused-up-gate no-ooae no-offload-only-active-experts`)
	// sizeFlag matches the flags, and the keys of their JSON, that may take a size such as 32k.
	sizeFlag = regexp.MustCompile(`[-_](len|length|tokens|bytes|size)(_|$)`)
	size     = regexp.MustCompile(`^(\d+(?:\.\d+)?)([A-Za-z]i?)$`)
	// jsonWord matches a string or a bare word.
	jsonWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[\w.]+`)
)

// spelling returns the one way to write a value.
func (e *Engine) spelling(name, value string) string {
	lower := strings.ToLower(value)
	switch {
	case lower == "true", lower == "false":
		return lower
	case e == LlamaCPP && slices.Contains(llamaSwitches, name):
		return cmp.Or(map[string]string{"1": "true", "on": "true", "enabled": "true", "0": "false", "off": "false", "disabled": "false"}[lower], lower)
	case e == LlamaCPP && name == "tensor-split":
		shares := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '/' })
		for i := range shares {
			shares[i] = plainNumber(shares[i])
		}
		return strings.Join(shares, ",")
	case e == VLLM && strings.HasPrefix(value, "{"):
		return jsonWord.ReplaceAllStringFunc(value, e.plainSize)
	case sizeFlag.MatchString(name):
		value = e.plainSize(value)
	case strings.HasSuffix(name, "revision"), strings.HasSuffix(name, "version"), strings.HasSuffix(name, "name"):
		return value
	}
	return plainNumber(value)
}

// plainSize writes out a size such as 32k, and leaves other text alone.
func (e *Engine) plainSize(text string) string {
	m := size.FindStringSubmatch(text)
	if m == nil || e.scales[m[2]] == 0 {
		return text
	}
	v, _ := strconv.ParseFloat(m[1], 64) // The pattern allows only a number.
	return strconv.FormatFloat(math.Round(v*e.scales[m[2]]), 'f', -1, 64)
}

// plainNumber makes 0.90 and .9 both 0.9, and leaves other text alone.
func plainNumber(text string) string {
	if strings.Count(text, ".") != 1 || len(text) > 17 || strings.Trim(text, "-.0123456789") != "" {
		return text
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// incidentalWords mark a setting that says where things are or what is logged.
var incidentalWords = strings.Fields(`addr address alias allowed cert certfile dir endpoint folder home host hostname ip keyfile
	log logging logs metrics port ports proxy root seed ssl timeout uds url verbose verbosity webui`)

// tellingWords outrank them: a draft model is a path too, and it does change the speed.
var tellingWords = strings.Fields("draft speculative lora config mmproj preload no ratio size pinned")

var incidentalNames = strings.Fields(`served-model-name path chat-template-file tokenizer-path slot-save-path
	env.PATH env.LD_LIBRARY_PATH env.PYTHONPATH env.PYTHONUNBUFFERED env.TZ env.HF_HUB_CACHE env.HF_HUB_OFFLINE env.NCCL_DEBUG`)

// Setting returns a flag as a setting, marked if it is incidental or open.
func Setting(name, value string) run.Setting {
	return run.Setting{Name: name, Value: value, Incidental: isIncidental(name, value), Open: IsUndecided(value)}
}

// Undecided matches a variable, a substitution or a placeholder. The "$" that ends a pattern is none.
var Undecided = regexp.MustCompile(`\$[\w{(]|^` + "`" + `|\{[a-z_][\w.]*\}|\{\{ *[\w.]|^<[\w .-]+>$|%[A-Za-z_]\w*%`)

func isIncidental(name, value string) bool {
	words := mask.NameWords(name)
	hasAny := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	switch {
	case slices.Contains(incidentalNames, name), mask.IsSecret(name, value):
		return true
	case hasAny(tellingWords) && !slices.Contains(words, "log"):
		return false
	}
	return isPath(value) || hasAny(incidentalWords)
}

var pathStarts = []string{"/", "./", "../", "~/", "$HOME/", `\\`, `.\`, `~\`}

func isPath(value string) bool {
	hasDrive := len(value) > 2 && (value[1:3] == `:\` || value[1:3] == ":/")
	return hasDrive || slices.ContainsFunc(pathStarts, func(start string) bool { return strings.HasPrefix(value, start) })
}

// TakeVariables records the variables that stand for flags, unless the flags are
// given too, and returns the others.
func (e *Engine) TakeVariables(flags FlagSet, env map[string]string) map[string]string {
	if e.envPrefix == "" {
		return env
	}
	others, stated := map[string]string{}, FlagSet{}
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		if name, ok := strings.CutPrefix(variable, e.envPrefix); ok && name != "" {
			name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
			e.Set(stated, cmp.Or(e.envAliases[name], name), []string{env[variable]})
		} else {
			others[variable] = env[variable]
		}
	}
	for name, value := range stated {
		flags[name] = cmp.Or(flags[name], value)
	}
	return others
}
