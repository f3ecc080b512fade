// Package config reads benchsite.toml, the optional settings of a site.
package config
