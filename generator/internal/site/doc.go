// Package site makes the files of a site from runs, Markdown and a theme.
//
// [New] only plans: it lists every file with a function that renders it. A
// build renders them all, and a preview server renders those it is asked for,
// so the two cannot disagree. Each kind of page has a file here that plans it
// and a template in the theme that lays it out.
//
// It reads the site's folder and writes nothing.
package site
