// Package engine finds out what a server is (vLLM, SGLang, llama.cpp, Ollama or
// something else), what fits on it and how busy it is. Only named fields are
// taken from its answers, which can hold keys and local paths.
package engine
