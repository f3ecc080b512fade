package mask

import (
	"regexp"
	"slices"
	"strings"
)

const (
	aUser = "a user's name"
	// folderName is a user's name in a path. The group after it takes the rest of a name with spaces.
	folderName = `([^\s/\\"'<>:,;)\]}$]+)((?: \pL[\pL\w.'-]*){1,3}[/\\">])?`
)

var (
	homeFolder = regexp.MustCompile(`(?i)(?:\b[a-z]:)?(?:/mnt/[a-z]|/var|/export)?(?:/|\\+)(?:home\d?|users)(?:/|\\+)` + folderName)
	// ownFolder matches where desktops mount a user's drives, and where clusters give each user a folder.
	ownFolder = regexp.MustCompile(`(?:^|[^\w.-])(?:(?:/run)?/media|/scratch)/([\w.-]+)/`)
	tildeUser = regexp.MustCompile(`(?:^|[\s"'=:])~([a-z][a-z_-]{2,}\d*)/`)
	// prompt matches "ada@rig:~/llm$", "[ada@rig llm]$", "ada@rig llm %" and their like.
	prompt = regexp.MustCompile(`(?m)(?:^|[\s\[(` + "`" + `])([A-Za-z][\w.-]*)(?:@|㉿)([A-Za-z][\w.-]*)(?::[~/][^\n$#]*[$#]|(?: [^\s\]]+)?\] ?[$#]|(?: MINGW\d+)? (?:~|/\w)| \S+ [%$#](?:\s|$)| ?[$#%>] |\)-\[)`)
	// remoteLogin matches "ssh ada@rig", and the "ada@rig:/path" of scp and rsync.
	remoteLogin = regexp.MustCompile(`\b(?:ssh|scp|rsync|mosh|sftp|sshfs)\s[^\n@]{0,80}?([\w.-]+)@([\w.-]*\w)`)
	// macPrompt matches "rig:llm ada$".
	macPrompt = regexp.MustCompile(`(?m)^(?:\([\w.-]+\) )?([A-Za-z][\w.-]*):[~\w./-]+ ([a-z][\w.-]*)\$ `)
	// atHost matches the user before a machine that is already hidden.
	atHost = regexp.MustCompile(`([A-Za-z0-9][A-Za-z0-9.-]*)@` + HiddenHost)
	email  = regexp.MustCompile(`([\pL\w.+-]+)@(?:[\pL0-9-]+\.)+(\pL{2,}|xn--[\w-]+)\b`)
	// fileEndings tell "logo@2x.png" and "llm@8b.service" from an e-mail address.
	fileEndings = strings.Fields("service socket timer target png jpg jpeg svg webp gguf json yaml yml toml txt log gz")
	userName    = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)
)

func (w *masking) hideUsers() {
	if w.mentions("/home", "/users", `\users`, `\home`) {
		w.hideHomes()
	}
	if w.mentions("/media/", "/scratch/") {
		w.replace(ownFolder, HiddenUser, aUser, isTelling)
	}
	if w.mentions("~") {
		w.replace(tildeUser, HiddenUser, aUser, isTelling)
	}
	if w.mentions("@", "㉿") {
		w.hideLogins(prompt)
		w.hideLogins(remoteLogin)
		w.replace(atHost, HiddenUser, aUser, func(user string) bool { return user != "git" && user != Hidden })
	}
	if w.mentions("$ ") {
		var edits []edit
		for _, m := range macPrompt.FindAllStringSubmatchIndex(w.text, -1) {
			edits = append(edits, edit{start: m[2], end: m[3], with: HiddenHost, what: aHost}, edit{start: m[4], end: m[5], with: HiddenUser, what: aUser})
		}
		w.apply(edits)
	}
}

// hideLogins hides both halves of each "user@host".
func (w *masking) hideLogins(pattern *regexp.Regexp) {
	var edits []edit
	for _, m := range pattern.FindAllStringSubmatchIndex(w.text, -1) {
		if user := w.text[m[2]:m[3]]; user == "git" || user == Hidden {
			continue
		}
		edits = append(edits, edit{start: m[2], end: m[3], with: HiddenUser, what: aUser}, edit{start: m[4], end: m[5], with: HiddenHost, what: aHost})
	}
	w.apply(edits)
}

// hideHomes writes home folders as ~. The same letters in a web address are no folder.
func (w *masking) hideHomes() {
	var edits []edit
	for _, match := range homeFolder.FindAllStringSubmatchIndex(w.text, -1) {
		start, end := match[0], match[3]
		onWindows := w.text[start] != '/' || strings.HasPrefix(w.lower[start:], "/mnt/") || strings.HasSuffix(w.lower[:start], "/c")
		quoted := start > 0 && strings.IndexByte(`"'`, w.text[start-1]) >= 0
		// Elsewhere than on Windows, a space ends the path unless a quoted surname follows.
		if rest := match[5]; rest >= 0 && (onWindows || quoted && w.text[rest-1] == '/' && w.text[end+1] != w.lower[end+1]) {
			end = rest - 1
		}
		word := start
		for word > 0 && start-word < 200 && strings.IndexByte(" \t\n\"'=,(<[`*", w.text[word-1]) < 0 {
			word--
		}
		before := strings.TrimLeft(w.lower[word:start], "_")
		if strings.HasPrefix(before, "http") || before != "" && isLetter(before[0]) && !strings.Contains(before, ":") {
			continue
		}
		if path := before[strings.LastIndexByte(before, ':')+1:]; strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") {
			start -= len(path) // As in /nfs/home/NAME.
		}
		edits = append(edits, edit{start: start, end: end, with: "~", what: "a home folder", user: strings.TrimRight(w.text[match[2]:end], ".`*")})
	}
	w.apply(edits)
}

// isUserName reports whether the words of a name say that its value is an account.
func isUserName(words []string) bool {
	return len(words) > 0 && slices.Contains([]string{"user", "username", "logname"}, words[len(words)-1]) && !slices.Contains(words, "per")
}

// Emails returns the e-mail addresses in a text. [Masker.Text] leaves them, since
// one in a note may be meant for readers.
func Emails(text string) []Finding {
	if !strings.Contains(text, "@") {
		return nil
	}
	var found []Finding
	for _, m := range email.FindAllStringSubmatch(text, maxFindings) {
		if m[1] != "git" && m[1] != Hidden && !slices.Contains(fileEndings, m[2]) {
			found = append(found, Finding{What: "an e-mail address", Text: m[0], With: HiddenUser + "@" + HiddenHost})
		}
	}
	return found
}
