// Package linkcheck finds the broken links of a built site, for tests.
//
// It imports nothing else of this module.
package linkcheck
