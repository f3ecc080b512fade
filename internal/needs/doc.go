// Package needs finds what tests need beyond Go. A test skips when something
// is absent, with a message that says what to install; under .ci/run it fails.
package needs
