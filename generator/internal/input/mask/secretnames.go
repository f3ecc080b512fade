package mask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// VariableIn returns K for "$K" or "${K}", and "" for any other value.
func VariableIn(value string) string {
	name, ok := strings.CutPrefix(value, "$")
	if name = strings.Trim(name, "{}"); !ok || !variableName.MatchString(name) {
		return ""
	}
	return name
}

// IsSecret reports whether a setting is there to hold a secret, even if its value is a variable.
func IsSecret(name, value string) bool {
	words := NameWords(name)
	return isSecretName(words) && !isAmount(words, value)
}

var (
	secretEndings = strings.Fields("password passwd passphrase secret secrets apikey apikeys accesskey secretkey authtoken accesstoken credential credentials")
	secretWords   = strings.Fields("pass pw pwd pat auth authorization cookie sig signature hft")
	// textTokens precede "token" where it means a piece of text.
	textTokens = strings.Fields("per first last next each one a the of bos eos pad unk sep mask stop start end special image video audio think max min num new output input prompt draft inter ms s j chunk batch block")
	// aboutSecrets end the name of something that is no secret itself.
	aboutSecrets = strings.Fields("cache dir env file header length name path stdin ttl type url var")
	// joiningWords follow a flag that a sentence mentions.
	joiningWords = strings.Fields("and as flag for if in is option or so to was when with")
	amountWords  = strings.Fields("max min num size count limit budget threshold len")
	// secretOwners are what has a key or a pass that is secret.
	secretOwners = strings.Fields("admin root sudo ssh wifi login license db server")
	plainKeys    = strings.Fields("cache sort primary public partition routing hash")
)

// isSecretName reports whether the words of a name are those of a secret, as in
// HF_TOKEN and API_KEY_2 but not in --max-tokens, --tokenizer or --api-key-file.
func isSecretName(words []string) bool {
	for i, numbered := range slices.Backward(words) {
		word, before := strings.TrimRight(numbered, "0123456789"), ""
		if i > 0 {
			before = words[i-1]
		}
		switch {
		case isSecretWord(word, before):
			return true
		case slices.Contains(aboutSecrets, word):
			return false
		case i == len(words)-1 && mayBeSecretWord(word, before):
			return true
		}
	}
	return false
}

// isSecretWord reports whether a word means a secret wherever in a name it stands.
func isSecretWord(word, before string) bool {
	if word == "key" || word == "keys" || word == "token" || word == "tokens" {
		return slices.Contains([]string{"api", "auth", "access", "hf", "hub"}, before)
	}
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// mayBeSecretWord reports whether a word means a secret at the end of a name.
func mayBeSecretWord(word, before string) bool {
	switch {
	case strings.HasSuffix(word, "token"):
		return !slices.Contains(textTokens, cmp.Or(strings.TrimSuffix(word, "token"), before))
	case word == "key":
		return !slices.Contains(plainKeys, before)
	}
	return slices.Contains(secretWords, word)
}

var (
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// measure is a figure with a fraction or a unit, which no key is.
	measure = regexp.MustCompile(`(?i)^(?:\w+=)?[~≈<>+$€£-]?(?:\d{1,6}[.,]\d{1,8}|\d[\d.,]{0,9} ?(?:%|x|[mµun]?s|j|mj|[kmgt]i?b|(?:tok|tokens|t)/s(?:ec)?|tps|tokens))$`)
	// numberFormat is the type of a cache's keys, such as "FP8-KV" or "q8_0".
	numberFormat = regexp.MustCompile(`(?i)^(?:(?:nv|mx)?fp|b?f|int|i?q)(?:[1-8]|16|32)(?:[_-](?:kv|nl|e\dm\d|[01kslm]))*$`)
	reference    = regexp.MustCompile(`^\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\{\w+(?::?[-?])?\}|\{\{.*|\(.*)$|^<[\w .-]+>$|^%\w+%$|^\{\{? ?[a-z_.]+ ?\}*$`)
	noSecrets    = strings.Fields("true false yes no on off none null empty auto enabled disabled bearer basic token value")
)

// isLiteral tells a value from a reference to one, such as $HF_TOKEN.
func isLiteral(value string) bool {
	return value != Hidden && strings.TrimFunc(value, isFiller) != "" && !reference.MatchString(value)
}

// isFiller reports whether a character stands for a value that is left out, or is a mark such as a tick.
func isFiller(r rune) bool { return r == '*' || r == '.' || r == '…' || unicode.Is(unicode.So, r) }

// isAmount reports whether a name and its value count something, as MAX_TOKEN=4096 does.
func isAmount(words []string, value string) bool {
	if len(words) == 0 || value == "" || len(value) > 20 {
		return false
	}
	if last := words[len(words)-1]; (last == "token" || last == "pass" || last == "key") && !isCertain(words) && (measure.MatchString(value) || numberFormat.MatchString(value)) {
		return true
	}
	return quantity.MatchString(value) && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(amountWords, word) })
}

// isCertain reports whether a name can only mean a secret, as "API key" does and "pass" does not.
func isCertain(words []string) bool {
	for i, word := range words {
		if isSecretWord(word, words[max(i-1, 0)]) || slices.Contains(secretOwners, word) {
			return true
		}
	}
	return false
}

// isRemark reports whether a row is words about something else, as "Warm-up pass: discarded" is.
func isRemark(name string, words []string, value string) bool {
	isLabel := strings.ContainsAny(name, " /") || len(words) == 1 && name != words[0] && name != strings.ToUpper(name) && strings.Contains(value, " ")
	return isLabel && !isCertain(words) && !slices.ContainsFunc(strings.Fields(value), func(word string) bool {
		return len(word) >= 6 && !isPlainWord(word) && !measure.MatchString(word)
	})
}

func isSecretValue(words []string, value string) bool {
	if isAmount(words, value) {
		return false
	}
	if len(value) < 3 && len(words) > 0 && (len(words) == 1 && words[0] == "key" || slices.Contains([]string{"pass", "token", "auth", "sig"}, words[len(words)-1])) {
		return false
	}
	scheme, rest, _ := strings.Cut(value, " ")
	if slices.Contains(noSecrets, strings.ToLower(scheme)) {
		return isLiteral(rest)
	}
	return isLiteral(value)
}

// isPlainWord reports whether text could be a word or a number in a sentence.
func isPlainWord(text string) bool {
	text = strings.TrimRight(text, ".,;:!?)")
	if len(text) < 2 {
		return true
	}
	return len(text) < 16 && strings.Trim(text[1:], "abcdefghijklmnopqrstuvwxyz-") == "" && isLetter(text[0]) ||
		len(text) < 8 && strings.Trim(text, "0123456789.,%ms") == ""
}
