// Package config reads benchsite.toml, the optional settings of a site.
//
// It imports tomlfile, units and diag.
package config
