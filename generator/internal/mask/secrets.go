package launch

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)(?:-----END|$)`)
	// userInfo runs to the last @ of the authority, as passwords often hold one.
	userInfo      = regexp.MustCompile(`://([^\s/"'<>]+|[^\s/"'<>:]+:[^\s/"'<>0-9][^\s"'<>@]*)@`)
	authorization = regexp.MustCompile(`(?i)(?:authorization["']?\s*[:=]\s*["']?\s*(?:basic|token|bearer)|\bbearer)[ \t]+([\w.~+/=-]+)`)
	curlUser      = regexp.MustCompile(`\s(?:-u|--user)[ =]["']?[^\s:"']+:([^\s"']+)`)
	loginPassword = regexp.MustCompile(`\b(?:login|sshpass)\b[^\n|;&]*?\s-p[ =]?["']?([^\s"']+)`)
	pipedPassword = regexp.MustCompile(`\becho ["']?([^\s"']+)["']? *\|[^\n|]*--(?:password-stdin|with-token)`)
	// knownToken matches the keys whose issuers give them a prefix.
	knownToken = regexp.MustCompile(`(?:^|[^A-Za-z0-9])(hf_[A-Za-z0-9]{16,}|sk-[\w-]{12,}|(?:gh[pousr]|github_pat|gsk|r8|lilb|[sr]k_live|sk_test)_\w{16,}` +
		`|(?:glpat|nvapi|xox[abeprs]|xai|pplx|tskey)-[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
	// shortToken matches those that people make up for their own servers.
	shortToken = regexp.MustCompile(`(?:^|[^\w-])(hf_[A-Za-z0-9]{8,}|sk-[\w-]{4,})\b`)
	tokenClues = strings.Fields("hf_ sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat gsk_ r8_ lilb_ k_live sk_test glpat- nvapi- xox xai- pplx- tskey- akia asia aiza eyj")
	nameClues  = strings.Fields("key token secret pass pwd auth credential cookie sig hft _pat")
)

func (w *masking) hideSecrets() {
	if w.mentions("private key-----") {
		w.replace(privateKey, " "+Hidden+" ", "a private key", nil)
	}
	if w.mentions("@") {
		w.replace(userInfo, Hidden, "the credentials of a URL", func(user string) bool { return user != "git" })
	}
	if w.mentions("bearer", "authorization") {
		isHeader := w.mentions("authorization")
		w.replace(authorization, Hidden, "an authorization header", func(token string) bool { return isHeader || !isPlainWord(token) })
	}
	if w.mentions("curl") {
		w.replace(curlUser, Hidden, "a password", isLiteral)
	}
	if w.mentions("login", "sshpass") {
		w.replace(loginPassword, Hidden, "a password", isLiteral)
	}
	if w.mentions("--password-stdin", "--with-token") {
		w.replace(pipedPassword, Hidden, "a password", isLiteral)
	}
	if w.mentions(nameClues...) {
		w.hideNamed(func(n named) bool { return isSecretName(n.words) || slices.Contains(w.variables, n.name) }, w.secretEdits)
	}
	if w.mentions(tokenClues...) {
		w.replace(knownToken, Hidden, "an access token", looksRandom)
		w.replace(shortToken, Hidden, "an access token", looksRandom)
	}
	for _, secret := range w.secrets { // A secret is one wherever else it stands.
		if len(secret) >= 8 && !isPlainWord(secret) {
			w.text = strings.ReplaceAll(w.text, secret, Hidden)
		}
	}
	if len(w.secrets) > 0 {
		w.lower = asciiLower(w.text)
	}
}

// looksRandom tells a token from a name that begins like one, as hf_transfer does.
func looksRandom(token string) bool {
	return len(token) >= 24 || strings.ContainsFunc(token, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) })
}

// variableIn returns K for "$K" or "${K}", and "" for any other value.
func variableIn(value string) string {
	name, ok := strings.CutPrefix(value, "$")
	if name = strings.Trim(name, "{}"); !ok || !assignment.MatchString(name+"=") || strings.Contains(name, "=") {
		return ""
	}
	return name
}

var (
	secretEndings = strings.Fields("password passwd passphrase secret secrets apikey apikeys accesskey secretkey authtoken accesstoken credential credentials")
	secretWords   = strings.Fields("pass pwd pat auth authorization cookie sig signature hft")
	// textTokens precede "token" where it means a piece of text.
	textTokens = strings.Fields("per first last next each one a the of bos eos pad unk sep mask stop start end special image video audio think max min num new output input prompt draft inter")
	// aboutSecrets end the name of something that is no secret itself.
	aboutSecrets = strings.Fields("cache dir env file header length name path stdin ttl type url var")
	// joiningWords follow a flag that a sentence mentions.
	joiningWords = strings.Fields("and as flag for if in is option or so to was when with")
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
	reference = regexp.MustCompile(`^\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\{\w+(?::?[-?])?\}|\{\{.*|\(.*)$|^<[\w .-]+>$|^%\w+%$`)
	noSecrets = strings.Fields("true false yes no on off none null empty auto enabled disabled bearer basic token")
)

// isLiteral tells a value from a reference to one, such as $HF_TOKEN.
func isLiteral(value string) bool {
	return value != "" && value != Hidden && strings.Trim(value, "*.…") != "" && !reference.MatchString(value)
}

// isAmount reports whether a name and its value count something, as MAX_TOKEN=4096 does.
func isAmount(words []string, value string) bool {
	return quantity.MatchString(value) && slices.ContainsFunc(words, func(word string) bool { return word == "max" || word == "min" || word == "num" })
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

// secretEdits hides what a name for a secret is given.
func (w *masking) secretEdits(n named) []edit {
	var edits []edit
	for _, v := range n.values {
		value := w.text[v.start:v.end]
		if name := variableIn(value); name != "" && len(w.variables) < maxFindings && !slices.Contains(w.variables, name) {
			w.variables = append(w.variables, name)
		}
		// "The key: more memory" is a sentence, where "api_key: abc" and "password: abc" are not.
		sentence := isPlainWord(value) && (n.spoken || n.prose && len(n.words) == 1 && (!v.endsLine || !slices.Contains(secretEndings, n.words[0])))
		if n.prose && strings.HasSuffix(w.lower[:n.start], "first ") || isFlag(n.name) && slices.Contains(joiningWords, value) {
			continue
		}
		if !sentence && isSecretValue(n.words, value) {
			edits = append(edits, edit{v.start, v.end, Hidden, "the value of " + n.name})
		}
	}
	return edits
}
