// Package document writes a command's answer as terminal text, Markdown or JSON.
// Whatever a user wrote stays text in all of them.
package document
