package tinymodel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// A Shape is the size of a model. Its width is a multiple of 64.
type Shape struct{ Width, Layers int }

// Tiny is the shape that tests use, of 250,000 weights.
var Tiny = Shape{64, 1}

const headWidth = 32

const chatTemplate = "{% for m in messages %}<|im_start|>{{ m['role'] }}\n{{ m['content'] }}<|im_end|>\n{% endfor %}" +
	"{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"

// Write saves the tiny model as a GGUF file.
func Write(path string) error { return Tiny.Write(path) }

// Write saves a model of the shape as a GGUF file. Its bytes are the same every time.
func (s Shape) Write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	words := newVocabulary()
	return os.WriteFile(path, encode(s.metadata(words), s.tensors(words)), 0o644)
}

// The kinds of token, as GGUF numbers them.
const (
	normal  = 1
	unknown = 2
	control = 3
	rawByte = 6
)

type vocabulary struct {
	texts  []string
	kinds  []int32
	scores []float32
	spoken []bool // whether the model may say the token
}

func newVocabulary() *vocabulary {
	v := &vocabulary{}
	add := func(text string, kind int32, score float32, spoken bool) {
		v.texts, v.kinds = append(v.texts, text), append(v.kinds, kind)
		v.scores, v.spoken = append(v.scores, score), append(v.spoken, spoken)
	}
	add("<unk>", unknown, 0, false)
	add("<s>", control, 0, false)
	add("</s>", control, 0, false)
	for b := range 256 {
		add(fmt.Sprintf("<0x%02X>", b), rawByte, 0, false)
	}
	add("<|im_start|>", control, 0, false)
	add("<|im_end|>", control, 0, false)
	add("▁", normal, 0, false)
	for x := 'a'; x <= 'z'; x++ {
		add(string(x), normal, -1, false)
		add("▁"+string(x), normal, 0, false)
		for y := 'a'; y <= 'z'; y++ {
			add(string(x)+string(y), normal, -1, false)
			add("▁"+string(x)+string(y), normal, 0, true)
		}
	}
	return v
}

func (s Shape) metadata(words *vocabulary) []entry {
	return []entry{
		{"general.architecture", "llama"},
		{"general.name", "tiny"},
		{"general.file_type", uint32(0)},
		{"llama.context_length", uint32(128 << 10)},
		{"llama.embedding_length", uint32(s.Width)},
		{"llama.block_count", uint32(s.Layers)},
		{"llama.feed_forward_length", uint32(2 * s.Width)},
		{"llama.attention.head_count", uint32(s.Width / headWidth)},
		{"llama.attention.head_count_kv", uint32(s.Width / headWidth / 2)},
		{"llama.attention.layer_norm_rms_epsilon", float32(1e-5)},
		{"tokenizer.ggml.model", "llama"},
		{"tokenizer.ggml.tokens", words.texts},
		{"tokenizer.ggml.token_type", words.kinds},
		{"tokenizer.ggml.scores", words.scores},
		{"tokenizer.ggml.bos_token_id", uint32(slices.Index(words.texts, "<s>"))},
		{"tokenizer.ggml.eos_token_id", uint32(slices.Index(words.texts, "<|im_end|>"))},
		{"tokenizer.chat_template", chatTemplate},
	}
}

func (s Shape) tensors(words *vocabulary) []tensor {
	width, feedForward := s.Width, 2*s.Width
	random := rand.New(rand.NewPCG(1, 2))
	matrix := func(name string, columns, rows int, deviation float64) tensor {
		values := make([]float32, columns*rows)
		for i := range values {
			values[i] = float32(random.NormFloat64() * deviation)
		}
		return tensor{name + ".weight", []uint64{uint64(columns), uint64(rows)}, values}
	}
	norm := func(name string) tensor {
		return tensor{name + ".weight", []uint64{uint64(width)}, slices.Repeat([]float32{1}, width)}
	}
	embedding := matrix("token_embd", width, len(words.texts), 1)
	output := matrix("output", width, len(words.texts), 0.02)
	// Random weights would soon emit a byte that is not UTF-8, which ends a
	// stream. One large dimension of every embedding suppresses all but words.
	for token, spoken := range words.spoken {
		embedding.values[token*width] = 8
		output.values[token*width] = -20
		if spoken {
			output.values[token*width] = 0
		}
	}
	all := []tensor{embedding, norm("output_norm"), output}
	for layer := range s.Layers {
		block := fmt.Sprintf("blk.%d.", layer)
		all = append(all,
			norm(block+"attn_norm"),
			matrix(block+"attn_q", width, width, 0.02),
			matrix(block+"attn_k", width, width/2, 0.02),
			matrix(block+"attn_v", width, width/2, 0.02),
			matrix(block+"attn_output", width, width, 0.02),
			norm(block+"ffn_norm"),
			matrix(block+"ffn_gate", width, feedForward, 0.02),
			matrix(block+"ffn_up", width, feedForward, 0.02),
			matrix(block+"ffn_down", feedForward, width, 0.02),
		)
	}
	return all
}
