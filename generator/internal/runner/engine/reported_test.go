package engine

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestReportKeepsNothingPrivateOrPassing(t *testing.T) {
	var answer any
	if err := json.Unmarshal([]byte(`{"api_key":"k","admin_api_key":"k","launch_command":"x --api-key k","host":"box","port":1,
		"random_seed":7,"max_total_num_tokens":9,"internal_states":[{"a":1}],"none":null,
		"kv_cache_dtype":"fp8","draft_path":"/home/me/eagle","graph":{"sizes":[1000000],"on":true}}`), &answer); err != nil {
		t.Fatal(err)
	}
	var info Info
	info.report("", answer)
	if got, want := fmt.Sprint(info.Reported), "map[draft_path:eagle graph.on:true graph.sizes.0:1000000 kv_cache_dtype:fp8]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
