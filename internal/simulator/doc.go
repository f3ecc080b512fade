// Package simulator is an inference server for tests. It speaks the dialect of
// vLLM, SGLang, llama.cpp, Ollama or a generic server, makes tokens at a known
// rate, and has the deployment and the faults that it is told to have.
//
// It can be served in memory, so that a test under testing/synctest measures
// it on a fake clock.
package simulator
