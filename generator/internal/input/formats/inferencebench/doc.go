// Package inferencebench reads llm-inference-bench, and the formats that wrap its result.
package inferencebench
