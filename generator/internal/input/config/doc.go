// Package config reads benchsite.toml, the optional settings of a site.
//
// It imports tomlfile, query, metric, units, slug and diag.
package config
