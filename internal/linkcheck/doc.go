// Package linkcheck finds the broken links of a built site, for tests.
package linkcheck
