// Package browser drives a real Chromium for tests. The browser can reach
// loopback and files only. Every method ends the test when it fails.
package browser
