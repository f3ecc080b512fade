package launch

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

func TestMasked(t *testing.T) {
	for text, want := range map[string]string{
		"vllm serve m —api-key hunter":                                                           "vllm serve m —api-key REDACTED",
		"vllm serve m\n--api-key\nhunter\n-tp 2":                                                 "vllm serve m\n--api-key\nREDACTED\n-tp 2",
		"vllm serve m --api-key first second --api-key third":                                    "vllm serve m --api-key REDACTED REDACTED --api-key REDACTED",
		"A=hunt; B=er22; vllm serve m --api-key $A$B":                                            "A=REDACTED; B=REDACTED; vllm serve m --api-key REDACTED",
		"FROM vllm\nENV HF_TOKEN two words\nCMD vllm serve m":                                    "FROM vllm\nENV HF_TOKEN REDACTED\nCMD vllm serve m",
		"FROM a\nARG HF_TOKEN=x9y\nENV PASSWORD abc\nFROM b":                                     "FROM a\nARG HF_TOKEN=REDACTED\nENV PASSWORD REDACTED\nFROM b",
		"ssh -p 22 -l ada -J gate rig vllm serve org/rig-7b":                                     "ssh -p 22 -l USER -J HOST HOST vllm serve org/rig-7b",
		"ssh gpu.example.com 'vllm serve m'":                                                     "ssh HOST 'vllm serve m'",
		"sshpass -p hunter ssh -p22 rig vllm serve m":                                            "sshpass -p REDACTED ssh -p22 HOST vllm serve m",
		"mount nas:/m /m; rsync -a rig:m .; vllm serve m":                                        "mount HOST:/m /m; rsync -a HOST:m .; vllm serve m",
		"docker run rig:5000/vllm m --otlp-traces-endpoint mon:4317":                             "docker run HOST:5000/vllm m --otlp-traces-endpoint HOST:4317",
		"pip install --user flashinfer; HF_ENDPOINT=https://hf-mirror.com vllm serve m":          "pip install --user flashinfer; HF_ENDPOINT=https://hf-mirror.com vllm serve m",
		"$k = 'hunter'\nllama-server --api-key $k":                                               "$k = 'REDACTED'\nllama-server --api-key $k",
		"set \"K=hunter\"\nllama-server --api-key %k%":                                           "set \"K=REDACTED\"\nllama-server --api-key %k%",
		"srun --nodelist=rig vllm serve m":                                                       "srun --nodelist=HOST vllm serve m",
		"su - ada -c 'vllm serve m'; sudo --user=bob true":                                       "su - USER -c 'vllm serve m'; sudo --user=USER true",
		"router --urls http://a.example.com:80 http://b.example.com:80":                          "router --urls http://HOST:80 http://HOST:80",
		"FROM a\nenv hf_token hunter":                                                            "FROM a\nenv hf_token REDACTED",
		"initContainers: [{env: [{value: hunter, name: HF_TOKEN}]}]":                             "initContainers: [{env: [{value: REDACTED, name: HF_TOKEN}]}]",
		"kind: Secret\ndata: {hf: hunter}\n---\nnfs: {server: nas}":                              "kind: Secret\ndata: {hf: REDACTED}\n---\nnfs: {server: HOST}",
		"cluster:\n  hosts:\n  - rig\ncommand: vllm serve m":                                     "cluster:\n  hosts:\n  - HOST\ncommand: vllm serve m",
		"# with a key: --api-key hunter\nvllm serve m":                                           "# with a key: --api-key REDACTED\nvllm serve m",
		"# KEY: --api-key=hunter, host: --host rig\nvllm serve m":                                "# KEY: --api-key=REDACTED, host: --host HOST\nvllm serve m",
		"# ada@example.tech, logo@2x.png\nvllm serve m":                                          "# USER@HOST, logo@2x.png\nvllm serve m",
		"ssh vllm 'vllm serve m'":                                                                "ssh vllm 'vllm serve m'",
		"sudo -u ada docker run -h rig -u bob vllm -tp 2":                                        "sudo -u USER docker run -h HOST -u USER vllm -tp 2",
		"vllm serve m -dpa rig --master-addr head1":                                              "vllm serve m -dpa HOST --master-addr HOST",
		"ray start --address=rig:6379; vllm serve m":                                             "ray start --address=HOST:6379; vllm serve m",
		"[Service]\nUser=ada\nExecStart=vllm serve m":                                            "[Service]\nUser=USER\nExecStart=vllm serve m",
		"(env) ada@rig:~/llm$ vllm serve m":                                                      "(env) USER@HOST:~/llm$ vllm serve m",
		"[ada@rig llm]$ vllm serve m":                                                            "[USER@HOST llm]$ vllm serve m",
		"ada@Adas-Mac llm % llama-server -m m.gguf":                                              "USER@HOST llm % llama-server -m m.gguf",
		`PS C:\Users\Ada King> llama-server -m m.gguf`:                                           `PS ~> llama-server -m m.gguf`,
		`llama-server -m \\nas\models\m.gguf`:                                                    `llama-server -m \\HOST\models\m.gguf`,
		"defaults: {k: hunter}\ncommand: vllm serve m --api-key {k}":                             "defaults: {k: REDACTED}\ncommand: vllm serve m --api-key {k}",
		"containers: [{image: vllm, args: [--api-key, $(K)], env: [{name: K, value: hunter}]}]":  "containers: [{image: vllm, args: [--api-key, $(K)], env: [{name: K, value: REDACTED}]}]",
		"vllm serve --api-key $KEY org/m --host 0.0.0.0 --max-tokens 8":                          "vllm serve --api-key $KEY org/m --host 0.0.0.0 --max-tokens 8",
		"llama-server -m m.gguf --no-host -ot 'a$=CPU' --override-kv a.add_bos_token=bool:false": "llama-server -m m.gguf --no-host -ot 'a$=CPU' --override-kv a.add_bos_token=bool:false",
	} {
		got, c, _ := Masked(mask.Masker{}, text)
		if again, _, _ := Masked(mask.Masker{}, got); got != want || again != got {
			t.Errorf("%s\n got %s\nthen %s\nwant %s", text, got, again, want)
		}
		if said := fmt.Sprint(c); strings.Contains(said, "hunt") || c.Engine != Parse(text).Engine {
			t.Errorf("%s says %s", text, said)
		}
	}
}

func TestPrivateInCode(t *testing.T) {
	const notes = "I ssh into it with `ssh rig`.\n```yaml\n- value: hunter\n  name: HF_TOKEN\n```\n"
	got, _ := mask.Masker{}.Known(notes, PrivateInCode(notes))
	if want := strings.NewReplacer("rig", "HOST", "hunter", "REDACTED").Replace(notes); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func FuzzMasked(f *testing.F) {
	for _, seed := range []string{
		"ssh -l a -J b,c -oUser=d e sudo -u f vllm serve m —api-key 'g'h i",
		"a@b:~$ llama-server -m \\\\c\\d.gguf\n--api-key\ne",
		"model: m\ndefaults: {a: '{a}{a}', b: [1, {c: d}]}\nenv: {A: '{b}'}\ncommand: x {{ {a} }}",
		"FROM a\nENV B\nARG C=d\nCMD ssh ''",
		"User=\nEnvironmentFile=\nExecStart=docker run --env-file '' -v : vllm --config /",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		masked, c, found := Masked(mask.Masker{}, text)
		Excerpt(mask.Masker{}, masked)
		c.Withhold(mask.Words{}, &run.Launch{Command: masked})
		if masked != text && len(found) == 0 {
			t.Fatalf("%q became %q, and nothing was reported", text, masked)
		}
	})
}

func TestAJobScriptNamesNobody(t *testing.T) {
	const script = "#SBATCH --mail-user=%s\n#SBATCH -w %s\npip install git+ssh://git@github.com/a/b@v0.9\nsystemctl stop llm@8b.service\nvllm serve org/m -tp 2"
	got, _, found := Masked(mask.Masker{}, fmt.Sprintf(script, "ada.king@uni.example.edu", "attic,loft"))
	if want := fmt.Sprintf(script, "USER@HOST", "HOST"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if note, _ := (mask.Masker{}).Knowing(found).Text("Loft ran hot."); note != "HOST ran hot." {
		t.Errorf("the note is %q", note)
	}
}
