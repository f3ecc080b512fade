package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const credentials = "the credentials of a URL"

var (
	privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)(?:-----END|$)`)
	// userInfo runs to the last @ of the authority, as passwords often hold one.
	userInfo      = regexp.MustCompile(`://([^\s/"'<>]+|[^\s/"'<>:]+:[^\s/"'<>0-9][^\s"'<>@]*)@`)
	authorization = regexp.MustCompile(`(?i)(?:authorization["']?\s*[:=]\s*["']?\s*(?:basic|token|bearer)|\bbearer)[ \t]+([\w.~+/=-]+)`)
	curlUser      = regexp.MustCompile(`\s(?:-u|--user)[ =]["']?[^\s:"']+:([^\s"']+)`)
	loginPassword = regexp.MustCompile(`\b(?:login|sshpass)\b[^\n|;&]*?\s-p[ =]?["']?([^\s"']+)`)
	loginToken    = regexp.MustCompile(`\blogin +(\w+)`)
	pipedPassword = regexp.MustCompile(`\b(?:echo(?: -[ne])?|printf(?: ['"]%s(?:\\n)?['"])?) +["']?([^\s"'|][^\n"'|]*?)["']? *\|[^\n|]*(?:--password-stdin|--with-token|\bsudo\b[^\n|;&]* (?:-[a-z]*S|--stdin))`)
	// typedPassword matches sudo -S COMMAND <<< PASSWORD.
	typedPassword = regexp.MustCompile(`(?:\bsudo -\w*S|--password-stdin|--with-token)[^\n|;&]*<<< *["']?([^\s"']+)`)
	// bareUserInfo matches the credentials of an address that has no scheme, as a proxy's may.
	bareUserInfo = regexp.MustCompile(`(?:^|[\s="'])([\w.-]+:[^\s/"']+)@(?:[\w-]+(?:\.[\w-]+)+|[\w-]+:\d{2,5}\b)`)
	// knownToken matches the keys whose issuers give them a prefix.
	knownToken = regexp.MustCompile(`(?:^|[^A-Za-z0-9])(hf_[A-Za-z0-9]{16,}|sk-[\w-]{12,}|(?:gh[pousr]|github_pat|gsk|r8|lilb|[sr]k_live|sk_test)_\w{16,}` +
		`|(?:glpat|nvapi|xox[abeprs]|xai|pplx|tskey)-[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
	// shortToken matches those that people make up for their own servers.
	shortToken = regexp.MustCompile(`(?:^|[^\w-])(hf_[A-Za-z0-9]{8,}|sk-[\w-]{4,})\b`)
	tokenClues = strings.Fields("hf_ sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat gsk_ r8_ lilb_ k_live sk_test glpat- nvapi- xox xai- pplx- tskey- akia asia aiza eyj")
	nameClues  = strings.Fields("key token secret pass pw auth credential cookie sig hft _pat")
)

func (w *masking) hideSecrets() {
	if w.mentions("private key-----") {
		w.replace(privateKey, " "+Hidden+" ", "a private key", nil)
	}
	if w.mentions("@") {
		w.replace(userInfo, Hidden, credentials, func(user string) bool { return user != "git" })
		w.replace(bareUserInfo, Hidden, credentials, func(user string) bool { return !strings.HasPrefix(user, "mailto:") })
	}
	if w.mentions("bearer", "authorization") {
		isHeader := w.mentions("authorization")
		w.replace(authorization, Hidden, "an authorization header", func(token string) bool { return isHeader || !isPlainWord(token) })
	}
	if w.mentions("curl") {
		w.replace(curlUser, Hidden, "a password", w.isPassword)
	}
	if w.mentions("login", "sshpass") {
		w.replace(loginPassword, Hidden, "a password", w.isPassword)
		w.replace(loginToken, Hidden, "an access token", looksGenerated)
	}
	if w.mentions("--password-stdin", "--with-token", "sudo -") {
		w.replace(typedPassword, Hidden, "a password", w.isPassword)
		w.replace(pipedPassword, Hidden, "a password", w.isPassword)
	}
	if len(w.variables) > 0 || w.mentions(nameClues...) {
		w.hideNamed(func(n named) bool { return isSecretName(n.words) || slices.Contains(w.variables, n.name) }, w.secretEdits)
	}
	if w.mentions(tokenClues...) {
		w.replace(knownToken, Hidden, "an access token", looksRandom)
		w.replace(shortToken, Hidden, "an access token", looksRandom)
	}
}

// isPassword is [isLiteral] for a place that holds a secret. A variable there is followed.
func (w *masking) isPassword(value string) bool {
	w.follow(value)
	return isLiteral(value)
}

// follow notes that a value, if it is a variable, holds a secret.
func (w *masking) follow(value string) {
	if name := VariableIn(value); name != "" && len(w.variables) < maxFindings && !slices.Contains(w.variables, name) {
		w.variables = append(w.variables, name)
	}
}

// looksRandom tells a token from a name that begins like one, as hf_transfer does.
func looksRandom(token string) bool {
	return len(token) >= 24 || strings.ContainsFunc(token, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) })
}

// secretEdits hides what a name for a secret is given.
func (w *masking) secretEdits(n named) []edit {
	var edits []edit
	for _, v := range n.values {
		value := w.text[v.start:v.end]
		w.follow(value)
		// "The key: more memory" is a sentence, where "api_key: abc" and "password: abc" are not.
		sentence := isPlainWord(value) && (n.spoken || n.prose && len(n.words) == 1 && (!v.endsLine || !slices.Contains(secretEndings, n.words[0])))
		isFigure := isDigit(value[0]) && len(value) < 6 && !isCertain(n.words) // "The third pass: 2nd try"
		if n.prose && (isFigure || strings.HasSuffix(w.lower[:n.start], "first ")) || IsFlag(n.name) && slices.Contains(joiningWords, value) {
			continue
		}
		if !sentence && isSecretValue(n.words, value) {
			edits = append(edits, edit{start: v.start, end: v.end, with: Hidden, what: "the value of " + n.name})
		}
	}
	return edits
}
