// Package preview serves a site from its plan, rendering each file when it is
// asked for. Every page gets a script that reloads it when the site changes and
// shows what is wrong with the inputs.
package preview
