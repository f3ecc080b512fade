// Package metadata reads what people state about results: run.toml, NAME.toml,
// defaults.toml and their [[match]] rules. Each file or filled rule is a [Layer],
// and a stronger layer is laid over a weaker one.
package metadata
