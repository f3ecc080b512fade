package mask

import "testing"

func TestHostsAndUsers(t *testing.T) {
	for text, want := range map[string]string{
		"--rpc rig:50052,mac.example.com:50052":                 "--rpc HOST:50052,HOST:50052",
		"RPC[rig:50052],CUDA0":                                  "RPC[HOST:50052],CUDA0",
		"HTTPS_PROXY=ada:pw@proxy.example.com:3128":             "HTTPS_PROXY=REDACTED@HOST:3128",
		"On _192.168.7.20_ and _rig.lan_":                       "On _HOST_ and _HOST_",
		"bench_10.0.0.7_8000 rig192.168.1.2":                    "bench_HOST_8000 rigHOST",
		"bench-192-168-7-20-c8 ip-172-31-4-9":                   "bench-HOST-c8 HOST",
		"/media/ada/SSD /run/media/ada/x ~ada/m":                "/media/USER/SSD /run/media/USER/x ~USER/m",
		`"C:/Users/Ada King/m.gguf"`:                            `"~/m.gguf"`,
		"/mnt/c/Users/Ada King/m.gguf":                          "~/m.gguf",
		"in /home/ada and models/x":                             "in ~ and models/x",
		"`/home/ada/m`":                                         "`~/m`",
		"echo hunter | sudo -S nvidia-smi":                      "echo REDACTED | sudo -S nvidia-smi",
		"P=abc; echo $P | sudo -p '' -S x":                      "P=REDACTED; echo $P | sudo -p '' -S x",
		"setx HF_TOKEN hunter; wandb login 3f9a61c07be2":        "setx HF_TOKEN REDACTED; wandb login REDACTED",
		"#SBATCH -w attic\n#SBATCH --nodelist=gpu[01-04],attic": "#SBATCH -w HOST\n#SBATCH --nodelist=HOST",
		"sbatch -N 2 --exclude=attic job.sh; salloc -wloft":     "sbatch -N 2 --exclude=HOST job.sh; salloc -wHOST",
		"SLURM_JOB_NODELIST=gpu[01-02] Key: FP8-x7Qz":           "SLURM_JOB_NODELIST=HOST Key: REDACTED",
		"--api-key $'hunter'":                                   "--api-key $'REDACTED'",
		"rig:llm ada$ ls; bob@nas.lan":                          "HOST:llm USER$ ls; USER@HOST",
		"'/Users/Ada King/m.gguf'":                              "'~/m.gguf'",
		"sudo -S nvidia-smi <<< 'hunter'":                       "sudo -S nvidia-smi <<< 'REDACTED'",
	} {
		if got := Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestHarmlessValuesStay(t *testing.T) {
	for _, text := range []string{
		"Second pass: 41.53tok/s", "12 ms/token: 12.53", "cost per token=0.002", `write it like key = "value"`,
		"TensorRT 10.8.0.43, cuDNN: 10.1.0.70", "VLLM_MOE_CHUNK_TOKEN=16383", "echo 1 | sudo -s tee /proc/x",
		"Q4@8k is 5 % faster", "vllm/vllm-openai:v0.9@sha256:12345abc", "Pass --host to choose", "Key: FP8-KV", "Pass --nodelist to choose", "srun python bench.py -w warm", "#SBATCH -w $NODE", "The third pass: 2nd try", "me@example.com / forum", "One thing to address: latency", "-v /media/models/a:/m",
	} {
		if got := Text(text); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
	for name, value := range map[string]string{
		"ms/token": "12.53", "Energy, J/token": "3", "Warm-up pass": "discarded", "Second pass": "41.5 tok/s", "engine.version": "10.8.0.43",
		"TensorRT": "10.8.0.43-1", "Speed per user": "fast", "Host": "Threadripper 7960X, 128 GB", "Single user": "yes", "Cost/token": "$0.002", "Pass": "2 of 3", "First pass": "cold (FP8)",
		"Reverse proxy": "nginx", "Server": "llama.cpp", "Model URL": "https://example.com/m", "Target user": "developers", "Key": "FP8-KV", "key": "q8_0",
	} {
		if got, _ := (Masker{}).Value(name, value); got != value {
			t.Errorf("%s = %s became %s", name, value, got)
		}
	}
}

func TestOwnersWords(t *testing.T) {
	m := Masker{Words: Words{Hide: []string{"Project Zeta", "acme", "bo", "act", ""}, Keep: []string{"demo.lan", "acme/open-model", "ada", "sk-1234"}}}
	for text, want := range map[string]string{
		"project_zeta-c8 at AcmeCorp":     "REDACTED-c8 at REDACTEDCorp",
		"bo":                              "REDACTED",
		"both":                            "both",
		"acme/open-model acme/other":      "acme/open-model REDACTED/other",
		"http://demo.lan http://rig.lan":  "http://demo.lan http://HOST",
		"/home/ada/m /home/bob/m":         "/home/ada/m ~/m",
		"--api-key sk-1234 --token t0ken": "--api-key sk-1234 --token REDACTED",
	} {
		if got, _ := m.Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWhatWasFoundIsHiddenElsewhere(t *testing.T) {
	_, found := Masker{}.Text("ssh adalove@adas-rig; ssh ubuntu@spark; --api-key Zq7xK2mP9w --password 8192")
	m := Masker{}.Knowing(found, "DGX Spark")
	const text = "AdaLove ran adas_rig_c8 on a Spark with Ubuntu, 8192 tokens and xZq7xK2mP9w; adaloves"
	const want = "USER ran HOST_c8 on a Spark with Ubuntu, 8192 tokens and xREDACTED; adaloves"
	if got, _ := m.Repeated(text); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
