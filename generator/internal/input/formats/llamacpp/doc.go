// Package llamacpp reads llama.cpp's benchmarks, and its timings of single requests.
package llamacpp
