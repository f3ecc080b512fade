package reader

import (
	"cmp"
	"regexp"
	"strings"
)

// AnyOf matches a whole name against patterns that are divided by white space.
func AnyOf(patterns string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(strings.Fields(patterns), "|") + `)$`)
}

// FlagName spells a key as a long flag, without its dashes in front.
func FlagName(key string) string {
	name := strings.Trim(strings.ReplaceAll(strings.ToLower(key), "_", "-"), "-")
	return cmp.Or(flagAliases[name], name)
}

var flagAliases = map[string]string{
	"tp":      "tensor-parallel-size",
	"tp-size": "tensor-parallel-size",
	"pp-size": "pipeline-parallel-size",
	"dp":      "data-parallel-size",
	"dp-size": "data-parallel-size",
	"ep-size": "expert-parallel-size",
}

// PrivateKey is never published, whatever its value.
var PrivateKey = regexp.MustCompile(`(^|-)(keys?|token$|secret|pass(word|wd)?|pin|auth\w*|credentials?|host(name)?|ip|port|url|addr(ess)?|path|dir|user(name)?|id)($|-)`)
