package tinymodel

import (
	"encoding/binary"
	"fmt"
)

const (
	ggufVersion = 3
	alignment   = 32
	tensorF32   = uint32(0)
)

// The types of a metadata value.
const (
	typeUint32  = uint32(4)
	typeInt32   = uint32(5)
	typeFloat32 = uint32(6)
	typeString  = uint32(8)
	typeArray   = uint32(9)
)

type entry struct {
	key   string
	value any
}

type tensor struct {
	name   string
	shape  []uint64 // row length first
	values []float32
}

// encode lays out a GGUF file: header, metadata, tensor index, tensor data.
func encode(entries []entry, tensors []tensor) []byte {
	var head, data buffer
	head.put([]byte("GGUF"), uint32(ggufVersion), uint64(len(tensors)), uint64(len(entries)))
	for _, e := range entries {
		head.put(e.key)
		head.putTyped(e.value)
	}
	for _, t := range tensors {
		head.put(t.name, uint32(len(t.shape)), t.shape, tensorF32, uint64(len(data)))
		data.put(t.values)
		data.align()
	}
	head.align()
	return append(head, data...)
}

type buffer []byte

func (b *buffer) put(values ...any) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			b.put(uint64(len(text)), []byte(text))
			continue
		}
		var err error
		if *b, err = binary.Append(*b, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
}

func (b *buffer) putTyped(value any) {
	switch v := value.(type) {
	case uint32:
		b.put(typeUint32, v)
	case float32:
		b.put(typeFloat32, v)
	case string:
		b.put(typeString, v)
	case []int32:
		b.put(typeArray, typeInt32, uint64(len(v)), v)
	case []float32:
		b.put(typeArray, typeFloat32, uint64(len(v)), v)
	case []string:
		b.put(typeArray, typeString, uint64(len(v)))
		for _, text := range v {
			b.put(text)
		}
	default:
		panic(fmt.Sprintf("GGUF has no type for %T", value))
	}
}

func (b *buffer) align() {
	for len(*b)%alignment != 0 {
		*b = append(*b, 0)
	}
}
