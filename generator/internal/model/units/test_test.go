package units

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestATestIsWrittenAndReadBack(t *testing.T) {
	for text, test := range map[string]run.Test{
		"":                                    {},
		"tg128":                               {ReplyLength: 128},
		"chat, tg1024":                        {Workload: "chat", ReplyLength: 1024},
		"tg32, pp8192 @ d0":                   {ReplyLength: 32, Conditions: run.Conditions{Prompt: 8192}},
		"Poisson arrivals":                    {Conditions: run.Conditions{Arrivals: run.Poisson}},
		"several phases at different loads":   {Conditions: run.Conditions{Arrivals: run.SeveralLoads}},
		"rate ramping from 0 to 2.5":          {Conditions: run.Conditions{Arrivals: run.Ramp, RampFrom: run.Of(0), RampTo: run.Of(2.5)}},
		"burstiness 0.7, at most 8 at once":   {Conditions: run.Conditions{Burstiness: 0.7, AtMost: 8}},
		"random, replayed trace":              {Workload: "random", Conditions: run.Conditions{Arrivals: run.Trace}},
		"1,000 requests together":             {Conditions: run.Conditions{Together: 1000}},
		"load not recorded (about 4 at once)": {Conditions: run.Conditions{UnknownLoad: true, About: 4}},
		"prompt length not recorded, load not recorded": {Conditions: run.Conditions{UnknownPrompt: true, UnknownLoad: true}},
		"warm cache, 2,048 tokens out":                  {Conditions: run.Conditions{Cache: run.Warm, MaxOutput: 2048}},
		// These only look like phrases.
		"tg128k, prompt mix, 8 requests": {Workload: "tg128k, prompt mix, 8 requests"},
		"tg0, tg-1, tg1.5, tg007":        {Workload: "tg0, tg-1, tg1.5, tg007"},
	} {
		if got := Test(test); got != text {
			t.Errorf("%+v is written %q, want %q", test, got, text)
		}
		if got := ParseTest(run.Test{Workload: text}); got != test {
			t.Errorf("%q is read as %+v, want %+v", text, got, test)
		}
	}
	if got := ParseTest(run.Test{Workload: "tg32", ReplyLength: 128}); got != (run.Test{Workload: "tg32", ReplyLength: 128}) {
		t.Errorf("a name replaced a length: %+v", got)
	}
}
