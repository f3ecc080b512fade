// Write saves a test model of random weights, as the example site's benchmarks need.
//
//	go run ./internal/tinymodel/write .models/tiny.gguf
//	go run ./internal/tinymodel/write -width 512 -layers 4 .models/test-11M.gguf
package main

import (
	"flag"
	"log"

	"benchsite/internal/tinymodel"
)

func main() {
	log.SetFlags(0)
	shape := tinymodel.Tiny
	flag.IntVar(&shape.Width, "width", shape.Width, "the length of an embedding, a multiple of 64")
	flag.IntVar(&shape.Layers, "layers", shape.Layers, "the number of layers")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: go run ./internal/tinymodel/write [-width N] [-layers N] FILE.gguf")
	}
	if err := shape.Write(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}
