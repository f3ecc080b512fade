package generator_test

import (
	"testing"

	"benchsite/internal/browser"
)

func TestPagesWorkInFirefox(t *testing.T) {
	t.Parallel()
	// The accent needs light-dark() and a relative colour. Without them a link has the colour of its text.
	const look = `{
		const link = document.body.appendChild(element("a", {href: "#"}));
		const recent = ["selector(:has(a))", "container-type: inline-size", "color: color-mix(in srgb, red, blue)"];
		return [
			getComputedStyle(link).color.startsWith("oklch(") && recent.every((feature) => CSS.supports(feature)) ? "styled" : "plain",
			document.querySelector("main table td")?.checkVisibility() ? "table" : "no table",
		].join();
	}`
	pages := []string{"index.html", "runs/r01/index.html", "explore/index.html"}
	for i, got := range browser.InFirefox(t, buildStrictly(t, variedSite(t, nil)), "(() => "+look+")()", pages...) {
		if got != "styled,table" {
			t.Errorf("%s: %s", pages[i], got)
		}
	}
}
