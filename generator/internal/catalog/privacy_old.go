package catalog

import (
	"benchsite/generator/internal/launch"
	private "benchsite/generator/internal/mask"
	"benchsite/generator/internal/run"
)

func mask(text string) string { return private.Text(text) }

type hider struct{ found []string }

func (h *hider) text(where string, text *string) {
	var found []private.Finding
	*text, _, found = hideLaunch(private.Words{}, where, *text)
	h.found = described(found)
}

func maskStated(r *run.Run) []string {
	_, found := hideStated(private.Words{}, r)
	return described(found)
}

func maskRecord(r *run.Run, published bool) []string {
	_, found := hideRecord(private.Words{}, r, published)
	return described(found)
}

func (d *draft) hideVariables(l *run.Launch, names []string) {
	r := run.Run{Launch: *l}
	var p privacy
	p.hideEverywhere(private.Words{}, &r, launch.Command{SecretVariables: names})
	*l, d.masked = r.Launch, appendNew(d.masked, described(p.masked)...)
}
