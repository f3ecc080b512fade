// Package local reads what Ollama and mlx_lm print.
package local
