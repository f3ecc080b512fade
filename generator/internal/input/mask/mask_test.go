package mask

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// secretForms are the ways a secret gets into a text.
var secretForms = []string{
	"vllm serve m --api-key %s --port 1",
	"--api-key=%s",
	"--admin_api_key '%s'",
	"--api-key \\\n    \"%s\" \\\n  -tp 2",
	"--hf-token %s",
	"llama-server -hft %s",
	"HF_TOKEN=%s vllm serve m",
	`export HUGGING_FACE_HUB_TOKEN="%s"`,
	`docker run -e "OPENAI_API_KEY=%s" image`,
	"AWS_SECRET_ACCESS_KEY=%s",
	"AWS_ACCESS_KEY_ID=%s",
	"MYTOKEN=%s",
	"API_KEY_OPENAI=%s",
	"SECRET_KEY_BASE=%s",
	"echo %s | docker login --password-stdin",
	"PGPASSWORD=%s psql",
	"A=${HF_TOKEN:-%s}",
	`$env:HF_TOKEN = "%s"`,
	"    HF_TOKEN: %s\n    A: b",
	"  - --api-key\n  - %s\n  - -tp",
	"- name: HF_TOKEN\n  value: %s",
	`["--api-key", "%s", "-tp"]`,
	`{"apiKey": "%s", "n": 1}`,
	`"{\"api_key\":\"%s\"}"`,
	`Namespace(api_key=['%s'], n=1)`,
	"https://%s@example.com/x",
	"https://example.com/v1?a=1&token=%s&b=2",
	"https://example.com/v1?key=%s",
	`curl -H "Authorization: Bearer %s" x`,
	"authorization: Basic %s",
	"X-Api-Key: %s",
	"curl -u me:%s x",
	"docker login -u me -p %s",
	"password: %s",
	"**token**: %s",
	"The password is %s.",
	"401: Incorrect API key provided: %s",
	"-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----",
}

func TestSecretsAreMasked(t *testing.T) {
	for _, form := range secretForms {
		got, found := Masker{}.Text(fmt.Sprintf(form, "s3cr3t-Value9"))
		if want := fmt.Sprintf(form, Hidden); strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(want), " ") {
			t.Errorf("got %q, want %q", got, want)
		}
		if len(found) != 1 || strings.Contains(found[0].What, "s3cr3t") {
			t.Errorf("%s: reported %q", form, found)
		}
	}
}

func TestMask(t *testing.T) {
	token := "hf_" + strings.Repeat("aB3", 11)
	for text, want := range map[string]string{
		"use " + token + " here":                         "use REDACTED here",
		"--api-key one1 two2 org/model":                  "--api-key REDACTED REDACTED org/model",
		"--password 'two words' --n 1":                   "--password 'REDACTED' --n 1",
		`-e "DB_PASSWORD=two words" PASS=it's1`:          `-e "DB_PASSWORD=REDACTED" PASS=REDACTED`,
		`"api_keys": ["a1", "b2"], "n": 1`:               `"api_keys": ["REDACTED", "REDACTED"], "n": 1`,
		"K=abc; L=$K; vllm serve --api-key \"${L}\"":     "K=REDACTED; L=$K; vllm serve --api-key \"${L}\"",
		"--api-key x9y8z7w6 # send x9y8z7w6":             "--api-key REDACTED # send REDACTED",
		"with API key 3f9a61c07be2.":                     "with API key REDACTED.",
		"TOKEN: abc":                                     "TOKEN: REDACTED",
		"sk-1234":                                        "REDACTED",
		"--api-key hunter":                               "--api-key REDACTED",
		"--api-key 123":                                  "--api-key REDACTED",
		"http://me:p@ss@gpu.example.com":                 "http://REDACTED@gpu.example.com",
		"http://me:pw@10.0.0.7:8000/v1":                  "http://REDACTED@HOST:8000/v1",
		"--host 192.168.1.20 --x 172.20.0.1,100.101.1.1": "--host HOST --x HOST,HOST",
		"--host gpubox MASTER_ADDR=node1:29500":          "--host HOST MASTER_ADDR=HOST:29500",
		"http://rig:8000 and rig.tail12.ts.net.":         "http://HOST:8000 and HOST.",
		"[fd12:3456::1]:80":                              "[HOST]:80",
		"ssh ada@rig vllm serve m":                       "ssh USER@HOST vllm serve m",
		"-v /home/ada/.cache:/root/.cache":               "-v ~/.cache:/root/.cache",
		"-m=/nfs/home/ada/m.gguf /Users/ada":             "-m=~/m.gguf ~",
		`-m C:\Users\Ada\m.gguf`:                         `-m ~\m.gguf`,
		`"C:\Users\Ada King\m.gguf"`:                     `"~\m.gguf"`,
	} {
		if got := Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"--max-tokens 8192 --tokenizer org/m --tokenizer-mode auto --max-num-batched-tokens 4096 --eos-token </s>",
		"--api-key-file /run/key --ssl-keyfile k.pem --cache-type-k q8_0 --no-host org/m",
		`--api-key $KEY --hf-token "${HF_TOKEN}" -e HF_TOKEN -e A=b TOKEN=$(cat f) --password <your password>`,
		"--api-key EMPTY --api-key --port 80 TOKENIZERS_PARALLELISM=false HF_HUB_DISABLE_IMPLICIT_TOKEN=1",
		"--host 0.0.0.0 http://localhost:8000 http://127.0.0.1 --ipc=host --network host --add-host host.docker.internal:host-gateway",
		"Time to first token: 443ms. The key: more memory. The first pass: slower. A bearer of bad news.",
		"The key is patience, and the token was dropped. The host is idle. The secret is batching.",
		"Pass --api-key to protect the server.",
		"driver 595.99.02, Ubuntu 24.04.5, tensorrt==10.3.0.26, 10.0.26100.1, v10.1.2.3",
		"https://github.com/users/ada https://example.com/home/page git@github.com:a/b.git ssh://git@github.com/a",
		"source .env.local; task-scheduler-with-a-long-name hf_transfer image@sha256:abc",
		"--max-num-batched-token 8192 MAX_TOKEN=4096 FUSION_PASS=enabled --cache-host 64GB",
		"the input/home/output split",
		`--key-value-heads 4 --kwargs '{"key": 1}' HF_TOKEN_PATH=/t --api-key-env KEY_2 --speculative-token-map m.pt`,
		"Llama-2-7b-hf_benchmark1 hf_overrides sk-telecom/model",
	} {
		if got := Text(text); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestAllHosts(t *testing.T) {
	const text = "Cannot connect to gpu.example.com:8000 (http://203.0.113.9/v1); see https://docs.vllm.ai/x, http://localhost:8000"
	const want = "Cannot connect to HOST:8000 (http://HOST/v1); see https://docs.vllm.ai/x, http://localhost:8000"
	if got, _ := (Masker{AllHosts: true}).Text(text); got != want {
		t.Errorf("got %s", got)
	}
}

func TestValue(t *testing.T) {
	for _, test := range [][3]string{
		{"HF_TOKEN", "anything at all", Hidden},
		{"env.API_KEY_2", "x1", Hidden},
		{"device", "CUDA0/rig:50052,cuda:10", "CUDA0/HOST:50052,cuda:10"},
		{"Admin pass", "hunter", Hidden},
		{"Other key", "x9y8z7w6", Hidden},
		{"Admin password", "hunter", Hidden},
		{"HF_TOKEN", "${HF_TOKEN}", "${HF_TOKEN}"},
		{"Time to first token", "443 ms", "443 ms"},
		{"max-tokens", "8192", "8192"},
		{"hostname", "rig", HiddenHost},
		{"host", "0.0.0.0", "0.0.0.0"},
		{"HF_HOME", "/home/ada/hf", "~/hf"},
	} {
		if got, _ := (Masker{}).Value(test[0], test[1]); got != test[2] {
			t.Errorf("%s = %s: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestNoSecretSurvivesAmongOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for _, form := range rapid.SliceOfN(rapid.SampledFrom(secretForms), 1, 6).Draw(t, "forms") {
			lines = append(lines, fmt.Sprintf(form, rapid.StringMatching(`[A-Za-z0-9][\w+=-]{0,12}Zq9x[A-Za-z0-9]{0,20}`).Draw(t, "secret")))
		}
		masked := Text(strings.Join(lines, "\n"))
		if strings.Contains(masked, "Zq9x") || Text(masked) != masked {
			t.Fatal(masked)
		}
	})
}

func FuzzMask(f *testing.F) {
	for _, form := range secretForms {
		f.Add(fmt.Sprintf(form, "abc123")+" http://10.0.0.1/home/a /home/b --host x.lan", true)
	}
	f.Fuzz(func(t *testing.T, text string, allHosts bool) {
		m := Masker{AllHosts: allHosts}
		once, _ := m.Text(text)
		if twice, found := m.Text(once); twice != once || len(found) > 0 {
			t.Fatalf("%q became %q, then %q", text, once, twice)
		}
	})
}

func BenchmarkMaskPlainText(b *testing.B) {
	for b.Loop() {
		Text("TTFT is measured after the benchmark warms the server's prompt cache, so it mostly excludes prefill.")
	}
}
