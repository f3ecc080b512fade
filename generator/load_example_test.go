package generator_test

import (
	"context"
	"fmt"
	"log"

	"benchsite/generator"
)

func ExampleLoad() {
	site, err := generator.Load(context.Background(), generator.LoadOptions{Site: "testdata/load"})
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range site.Runs {
		for _, cell := range run.Measurements {
			if speed, measured := cell.TotalTPS.Get(); measured {
				fmt.Printf("%s: %s, %s at load %d: %.0f tok/s\n", run.ID, run.Engine.Name, cell.Phase, cell.Concurrency, speed)
			}
		}
	}
	for _, problem := range site.Problems {
		fmt.Printf("line %d: %s\n", problem.Line, problem.What)
	}
	// Output:
	// speeds-sglang: SGLang, decode at load 8: 430 tok/s
	// speeds-vllm: vLLM, decode at load 1: 61 tok/s
	// speeds-vllm: vLLM, decode at load 8: 410 tok/s
	// line 1: unknown key "titel"
}
