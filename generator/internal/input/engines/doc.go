// Package engines knows the inference servers: what starts each, and how it spells its options.
package engines
