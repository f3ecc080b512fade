// Package theme loads the templates and assets of a site: the embedded default,
// with the site's own files laid over it one by one.
package theme
