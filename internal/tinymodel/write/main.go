// Write saves the tiny test model that the example site's benchmark serves.
//
//	go run ./internal/tinymodel/write .models/tiny.gguf
package main

import (
	"log"
	"os"

	"benchsite/internal/tinymodel"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/tinymodel/write FILE.gguf")
	}
	if err := tinymodel.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
