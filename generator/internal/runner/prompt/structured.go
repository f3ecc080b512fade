package prompt

import (
	"fmt"
	"math/rand/v2"
)

var code = grammar{
	patterns: []string{
		"def $V_$N(rows, limit=$D):\n    kept = [row for row in rows if row.$F $C limit]\n    return sorted(kept, key=lambda row: row.$F)",
		"def $V_$N_by_$F(store, key):\n    try:\n        return store.$V(key).$F\n    except $E:\n        log.warning(\"cannot $V %s\", key)\n        return $D",
		"def total_$F(items):\n    total = 0\n    for item in items:\n        if item.$F $C $D:\n            total += item.$F * $D\n    return total",
		"class $K$K:\n    def __init__(self, source):\n        self.source = source\n        self.$F = $D\n\n    def $V(self):\n        return self.source.$V_$N(self)",
		"async def $V_$N(client, retries=$D):\n    for attempt in range(retries):\n        reply = await client.get(\"/$N/$F\")\n" +
			"        if reply.ok:\n            return reply.json()\n    raise $E(\"no $N\")",
		"def test_$V_$N():\n    result = $V_$N(sample(\"$N\", $F=$D))\n    assert result.$F $C $D",
	},
	choices: map[byte][]string{
		'V': list("load|merge|check|route|price|split|archive|refresh|reserve|export|count|match|cancel|rank"),
		'N': list("orders|vessels|berths|invoices|crews|tides|manifests|parcels|tariffs|voyages|permits|depots"),
		'F': list("weight|draught|price|delay|volume|priority|distance|age|balance|capacity|speed"),
		'K': list("Cargo|Port|Route|Ledger|Queue|Index|Cache|Planner|Reader|Schedule"),
		'E': list("KeyError|ValueError|TimeoutError|LookupError|OSError"),
		'C': list("<|>|<=|>=|==|!="),
		'D': list("1|2|3|5|8|10|12|24|50|64|100|250"),
	},
	finish: func(definition string, _ *rand.Rand) string { return definition + "\n\n\n" },
}

var records = grammar{
	patterns: []string{
		`"vessel": "$V", "from": "$P", "to": "$P", "cargo": {"kind": "$C", "tonnes": $D$D$D}, "status": "$S", "insured": $B`,
		`"vessel": "$V", "from": "$P", "to": "$P", "cargo": {"kind": "$C", "tonnes": $D$D}, "status": "$S", "calls": ["$P", "$P"]`,
		`"vessel": "$V", "from": "$P", "to": "$P", "cargo": null, "status": "$S", "delay_hours": $D.$D`,
	},
	choices: map[byte][]string{
		'V': list("Petrel|North Star|Marigold|Good Intent|Kestrel|Halcyon|Two Sisters|Endeavour|Sandpiper|Aurora|Tern"),
		'P': list("Bergen|Lisbon|Valparaiso|Mombasa|Osaka|Halifax|Gdansk|Cochin|Hobart|Genoa|Dakar|Busan|Cork"),
		'C': list("timber|grain|salt|copper|wool|coffee|machinery|paper|cement|fruit"),
		'S': list("booked|loading|at sea|in customs|delivered|cancelled"),
		'B': list("true|false"),
		'D': list("1|2|3|4|5|6|7|8|9"),
	},
	finish: func(fields string, random *rand.Rand) string {
		return fmt.Sprintf("{\"id\": %d, %s}\n", 100_000+random.IntN(900_000), fields)
	},
}
