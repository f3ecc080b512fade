package engine

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	// incidental matches the names of what is private, or differs between two
	// starts of one command, as sizes that follow from free memory do.
	incidental = regexp.MustCompile(`(?i)(^|[_.])(keys?|token|password|secret|headers|command|` +
		`host|ips?|ports?|urls?|addr|address|seed|id|pid|time|created|marker|sleeping|status|states|usage|` +
		`blocks|total_num_tokens|input_len|size_tokens|max_concurrency|max_running_requests|mamba_cache_size)($|\.)`)
	plainValue = regexp.MustCompile(`^[\w.+-]{1,40}$`)
)

// report adds a decoded JSON value to [Info.Reported], leaf by leaf. A path is
// cut to its last name, and any longer text becomes a fingerprint.
func (info *Info) report(name string, value any) {
	if incidental.MatchString(name) {
		return
	}
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, inner := range value {
			info.report(strings.TrimPrefix(name+"."+key, "."), inner)
		}
	case []any:
		for i, inner := range value {
			info.report(name+"."+strconv.Itoa(i), inner)
		}
	case float64:
		info.report(name, strconv.FormatFloat(value, 'f', -1, 64))
	default:
		text := fmt.Sprint(value)
		if text == "" {
			return
		}
		if !strings.ContainsAny(text, " \n") {
			text = path.Base(strings.ReplaceAll(text, `\`, "/"))
		}
		if !plainValue.MatchString(text) {
			text = fmt.Sprintf("fingerprint %.4x", sha256.Sum256([]byte(text)))
		}
		if info.Reported == nil {
			info.Reported = map[string]string{}
		}
		info.Reported[name] = text
	}
}

// A wholeAnswer decodes JSON into the fields that are understood, and keeps all of it too.
type wholeAnswer struct{ fields, all any }

func (a *wholeAnswer) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, a.fields); err != nil {
		return err
	}
	return json.Unmarshal(data, &a.all)
}
