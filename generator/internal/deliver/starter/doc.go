// Package starter holds the files with which a new site begins, and the
// pipelines that publish one from CI. It writes them without overwriting.
package starter
