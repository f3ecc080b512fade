// Package check tells an author what became of each file of a site.
package check
