package tinymodel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

const (
	width       = 64
	feedForward = 128
	heads       = 2

	chatTemplate = "{% for m in messages %}<|im_start|>{{ m['role'] }}\n{{ m['content'] }}<|im_end|>\n{% endfor %}" +
		"{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)

// Write saves the model as a GGUF file. Its bytes are the same every time.
func Write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	words := newVocabulary()
	return os.WriteFile(path, encode(metadata(words), tensors(words)), 0o644)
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

func metadata(words *vocabulary) []entry {
	return []entry{
		{"general.architecture", "llama"},
		{"general.name", "tiny"},
		{"general.file_type", uint32(0)},
		{"llama.context_length", uint32(128 << 10)},
		{"llama.embedding_length", uint32(width)},
		{"llama.block_count", uint32(1)},
		{"llama.feed_forward_length", uint32(feedForward)},
		{"llama.attention.head_count", uint32(heads)},
		{"llama.attention.head_count_kv", uint32(1)},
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

func tensors(words *vocabulary) []tensor {
	random := rand.New(rand.NewPCG(1, 2))
	matrix := func(name string, columns, rows int, deviation float64) tensor {
		values := make([]float32, columns*rows)
		for i := range values {
			values[i] = float32(random.NormFloat64() * deviation)
		}
		return tensor{name + ".weight", []uint64{uint64(columns), uint64(rows)}, values}
	}
	norm := func(name string) tensor {
		return tensor{name + ".weight", []uint64{width}, slices.Repeat([]float32{1}, width)}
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
	return []tensor{
		embedding, norm("output_norm"), output,
		norm("blk.0.attn_norm"),
		matrix("blk.0.attn_q", width, width, 0.02),
		matrix("blk.0.attn_k", width, width/heads, 0.02),
		matrix("blk.0.attn_v", width, width/heads, 0.02),
		matrix("blk.0.attn_output", width, width, 0.02),
		norm("blk.0.ffn_norm"),
		matrix("blk.0.ffn_gate", width, feedForward, 0.02),
		matrix("blk.0.ffn_up", width, feedForward, 0.02),
		matrix("blk.0.ffn_down", feedForward, width, 0.02),
	}
}
