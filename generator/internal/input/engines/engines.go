package engines

import "strings"

// An Engine is a server's way of naming its options.
type Engine struct {
	Name string
	// Starts lists the words that start it: a program or module, then any subcommand.
	Starts []string
	// images are parts of the names of the images that run it.
	images          []string
	ModelFlags      []string
	PositionalModel bool
	// aliases maps other spellings of a flag to the canonical one.
	aliases map[string]string
	// abbreviates is set if any unambiguous start of a flag's name will do.
	abbreviates []string
	// envPrefix starts the variables that stand for flags.
	envPrefix string
	// envAliases maps the variables that are not named after their flags.
	envAliases map[string]string
	// ReadsConfig is set if --config names a YAML file of flags.
	ReadsConfig bool
	// negates is set if --no-x switches x off.
	negates bool
	// scales gives the worth of each suffix that a size may have.
	scales map[string]float64
}

// pairs reads lines of a canonical name followed by its other spellings.
func pairs(table string) map[string]string {
	aliases := map[string]string{}
	for line := range strings.Lines(table) {
		names := strings.Fields(line)
		for i := 1; i < len(names); i++ {
			aliases[names[i]] = names[0]
		}
	}
	return aliases
}

// Where an engine has renamed a flag, the older name stays the canonical one, as stored runs have it.

// parallelism has the same names for vLLM and SGLang, so that their runs compare.
const parallelism = `
	tensor-parallel-size tp tp-size
	pipeline-parallel-size pp pp-size
	data-parallel-size dp dp-size
`

// VLLM is vLLM's server.
var VLLM = &Engine{
	Name:       "vllm",
	Starts:     []string{"vllm serve", "vllm.entrypoints.openai.api_server", "vllm.entrypoints.api_server", "vllm.entrypoints.cli.main serve"},
	images:     []string{"vllm"},
	ModelFlags: []string{"model", "model-tag"}, PositionalModel: true, negates: true, ReadsConfig: true,
	scales: map[string]float64{"k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40},
	aliases: pairs(parallelism + `
		decode-context-parallel-size dcp
		prefill-context-parallel-size pcp
		data-parallel-size-local dpl
		data-parallel-address dpa
		data-parallel-rpc-port dpp
		data-parallel-backend dpb
		data-parallel-rank dpn
		data-parallel-start-rank dpr
		data-parallel-hybrid-lb dph
		data-parallel-external-lb dpe
		data-parallel-multi-port-external-lb dpm
		enable-expert-parallel ep
		api-server-count asc
		quantization q
		nnodes n
		node-rank r
		compilation-config cc
		attention-config ac
		speculative-config sc
		speculative-config.method spec-method
		speculative-config.model spec-model
		speculative-config.num_speculative_tokens spec-tokens
		optimization-level O`),
	abbreviates: strings.Fields(`api-key async-scheduling attention-backend attention-config block-size chat-template compilation-config cpu-offload-gb
		data-parallel-size decode-context-parallel-size disable-custom-all-reduce distributed-executor-backend download-dir dtype
		enable-auto-tool-choice enable-chunked-prefill enable-expert-parallel enable-lora enable-prefix-caching enforce-eager
		gpu-memory-utilization kv-cache-dtype kv-cache-memory-bytes limit-mm-per-prompt load-format max-model-len
		max-num-batched-tokens max-num-partial-prefills max-num-seqs model-impl pipeline-parallel-size quantization reasoning-parser
		served-model-name speculative-config swap-space tensor-parallel-size tokenizer tokenizer-mode tool-call-parser trust-remote-code`),
}

// SGLang is SGLang's server.
var SGLang = &Engine{
	Name:       "sglang",
	Starts:     []string{"sglang.launch_server", "sglang serve", "sglang_router.launch_server"},
	images:     []string{"sglang"},
	ModelFlags: []string{"model-path"}, PositionalModel: true, ReadsConfig: true,
	scales: map[string]float64{"k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40},
	aliases: pairs(parallelism + `
		expert-parallel-size ep ep-size
		decode-context-parallel-size dcp-size
		attention-context-parallel-size attn-cp-size
		attention-data-parallel-size attn-dp-size
		moe-data-parallel-size moe-dp-size
		cuda-graph-max-bs cuda-graph-max-bs-decode
		cuda-graph-bs cuda-graph-bs-decode
		piecewise-cuda-graph-tokens cuda-graph-bs-prefill
		piecewise-cuda-graph-max-tokens cuda-graph-max-bs-prefill
		piecewise-cuda-graph-compiler cuda-graph-tc-compiler
		nsa-prefill-backend dsa-prefill-backend
		nsa-decode-backend dsa-decode-backend
		mamba-scheduler-strategy mamba-radix-cache-strategy
		speculative-dflash-draft-window-size speculative-draft-window-size
		enable-gdn-replayssm-spec enable-linear-replayssm-spec
		stream-output incremental-streaming-output
		model-path model
		speculative-draft-model-path speculative-draft-model
		dist-init-addr nccl-init-addr`),
	abbreviates: strings.Fields(`api-key attention-backend chat-template chunked-prefill-size context-length cuda-graph-bs cuda-graph-max-bs
		data-parallel-size disable-cuda-graph disable-radix-cache dtype enable-dp-attention enable-torch-compile expert-parallel-size
		kv-cache-dtype max-prefill-tokens max-running-requests max-total-tokens mem-fraction-static page-size pipeline-parallel-size
		quantization reasoning-parser schedule-conservativeness schedule-policy served-model-name speculative-algorithm
		speculative-eagle-topk speculative-num-draft-tokens speculative-num-steps tensor-parallel-size tokenizer-mode tokenizer-path
		tool-call-parser trust-remote-code`),
}

// ikFlags are those of ik_llama.cpp, whose programs have llama.cpp's names.
const ikFlags = `
	mla-use mla mla-attn
	attention-max-batch amb attn-max-batch
	run-time-repack rtr
	fused-moe fmoe
	fused-up-gate fug
	fused-mul-multiadd mmad
	fused-delta-net fdn
	fused-indexer-topk fidx
	dsa-top-k dsatk
	grouped-expert-routing ger
	smart-expert-reduction ser
	offload-only-active-experts ooae
	offload-policy op
	merge-qkv mqkv
	merge-up-gate-experts muge merge-up-gate-exps
	rope-cache rcache
	graph-reuse gr
	graph-reduce-type grt
	graph-attn-precision gap
	split-mode-graph-scheduling smgs
	split-mode-f16 smf16
	split-mode-f32 smf32
	scheduler-async sas
	k-cache-hadamard khad
	v-cache-hadamard vhad
	cache-type-k-first ctk-first
	cache-type-k-last ctk-last
	cache-type-v-first ctv-first
	cache-type-v-last ctv-last
	indexer-cache-type-k ictk
	multi-token-prediction mtp
	mtp-requantize-output-tensor mtprot
	transparent-huge-pages thp
	cuda-params cuda
	gpu-fit-margin gfm
	max-extra-alloc mea
	worst-graph-tokens wgt
	validate-quants vq
	override-kv okv
	threads-mtmd tm
	threads-gen-batch tgb
	warmup-batch wb
	ctx-checkpoints ctx-ckpt
	ctx-checkpoints-interval ctx-ckpt-i
	ctx-checkpoints-tolerance ctx-ckpt-t
	ctx-checkpoints-eviction ctx-ckpt-e
	cache-ram-similarity crs
	cache-ram-n-min cram-n-min
	parallel-tool-calls ptcall
`

// LlamaCPP is llama.cpp's server and tools.
var LlamaCPP = &Engine{
	Name: "llama.cpp",
	Starts: []string{
		"llama-server", "llama-cli", "llama-completion", "llama-bench", "llama-batched-bench", "llama-sweep-bench",
		"llama serve", "llama server", "llama cli", "llama client", "llama completion", "llama complete", "llama bench", "llama batched-bench",
	},
	images:     []string{"llama.cpp", "llama-cpp", "llamacpp"},
	ModelFlags: []string{"model", "hf-repo", "hf-file", "model-url", "docker-repo"}, negates: true, envPrefix: "LLAMA_ARG_",
	envAliases: pairs(`
		batch-size batch
		ubatch-size ubatch
		rope-scaling rope-scaling-type
		cache-type-k-draft spec-draft-cache-type-k
		cache-type-v-draft spec-draft-cache-type-v
		hf-repo-draft spec-draft-hf-repo
		checkpoint-every-n-tokens checkpoint-every-nt
		reasoning-format think
		reasoning-budget think-budget
		reasoning-budget-message think-budget-message
		metrics endpoint-metrics
		props endpoint-props
		slots endpoint-slots
		path static-path`),
	aliases: pairs(ikFlags + `
		model m
		hf-repo hf hfr
		hf-file hff
		hf-token hft
		model-url mu
		docker-repo dr
		load-mode lm
		lazy-mode lzm
		n-cpu-ffn ncffn
		checkpoint-min-step cms
		cpu-mask-batch Cb
		cpu-range-batch Crb
		alias a
		ctx-size c n-ctx
		batch-size b n-batch
		ubatch-size ub n-ubatch
		n-gpu-layers ngl gpu-layers
		parallel np n-parallel
		n-predict n predict
		threads t n-threads
		threads-batch tb n-threads-batch
		flash-attn fa
		cache-type-k ctk type-k
		cache-type-v ctv type-v
		split-mode sm
		tensor-split ts
		main-gpu mg
		device dev devices
		override-tensor ot tensor-buft-overrides
		cpu-moe cmoe
		n-cpu-moe ncmoe
		cpu-mask C
		cont-batching cb
		no-cont-batching nocb
		no-kv-offload nkvo
		kv-offload kvo
		no-op-offload nopo
		kv-unified kvu
		mmap mmp use-mmap
		direct-io dio use-direct-io
		cache-ram cram
		defrag-thold dt
		slot-prompt-similarity sps
		no-direct-io ndio
		no-repack nr
		cpu-range Cr
		fit-target fitt
		fit-ctx fitc
		ctx-checkpoints ctxcp swa-checkpoints
		checkpoint-every-n-tokens cpent
		backend-sampling bs
		model-draft md spec-draft-model
		hf-repo-draft hfd hfrd spec-draft-hf
		n-gpu-layers-draft ngld gpu-layers-draft spec-draft-ngl
		ctx-size-draft cd
		threads-draft td spec-draft-threads
		device-draft devd spec-draft-device
		override-tensor-draft otd spec-draft-override-tensor
		cpu-moe-draft cmoed spec-draft-cpu-moe
		n-cpu-moe-draft ncmoed spec-draft-n-cpu-moe spec-draft-ncmoe
		cache-type-k-draft ctkd spec-draft-type-k
		cache-type-v-draft ctvd spec-draft-type-v
		draft-max draft draft-n spec-draft-n-max
		draft-min draft-n-min spec-draft-n-min
		draft-p-min spec-draft-p-min
		reasoning rea
		temp temperature
		embeddings embedding
		mmproj mm
		mmproj-url mmu
		reranking rerank
		webui ui
		lookup-cache-static lcs
		lookup-cache-dynamic lcd
		threads-batch-draft tbd spec-draft-threads-batch
		cpu-mask-draft Cd spec-draft-cpu-mask
		cpu-range-draft Crd spec-draft-cpu-range
		draft-p-split spec-draft-p-split
		top-nsigma top-n-sigma
		typical typical-p
		seed s
		timeout to
		verbose v log-verbose
		verbosity lv log-verbosity`),
}

// All lists the known engines.
var All = []*Engine{
	VLLM, SGLang, LlamaCPP,
	{Name: "ollama", Starts: []string{"ollama serve", "ollama run"}, images: []string{"ollama"}, PositionalModel: true},
	{Name: "tensorrt-llm", Starts: []string{"trtllm-serve serve", "trtllm-serve"}, images: []string{"tensorrt-llm"}, PositionalModel: true, aliases: pairs(parallelism)},
	{Name: "tgi", Starts: []string{"text-generation-launcher"}, images: []string{"text-generation-inference"}, ModelFlags: []string{"model-id"}},
	{Name: "lmdeploy", Starts: []string{"lmdeploy serve api_server"}, PositionalModel: true, aliases: pairs(parallelism)},
	{Name: "mlx-lm", Starts: []string{"mlx_lm.server", "mlx_lm server"}, ModelFlags: []string{"model"}},
}

// Unknown keeps every flag as it is.
var Unknown = &Engine{ModelFlags: []string{"model", "model-path", "model-id"}}
