package prompt

import (
	"math/rand/v2"
	"strings"
)

var prose = grammar{
	patterns: []string{
		"$T, $P $V $O near $L.",
		"Nobody at $L could say why $P $V $O, although $R.",
		"According to $P, $O had been $A for $N years before anyone $V it.",
		"Because $R, $P $V $O and then left for $L.",
		"It was $P who first $V $O, $T, while $R.",
		"Of the $N letters sent from $L, most describe $O as $A.",
		"Was $O really $A, or had $P merely $V it in haste?",
		"When $R, $P walked $N miles to $L and found it $A.",
		"The records of $L mention $O only once: $P $V it $T.",
		"$T, $R; even so, $P $V $O.",
	},
	choices: map[byte][]string{
		'P': list("the harbour master|a young surveyor|the miller's daughter|an elderly botanist|the night porter|" +
			"a travelling printer|the village doctor|her apprentice|the chief engineer|a retired judge|the ferryman|" +
			"a visiting astronomer|the schoolteacher|his cousin|the tax collector|a glassblower|the beekeeper"),
		'V': list("measured|repaired|sketched|questioned|borrowed|described|inspected|abandoned|rebuilt|sold|" +
			"catalogued|weighed|painted|defended|uncovered|copied|misplaced|praised|insured|dismantled"),
		'O': list("the old tide gauge|a map of the marshes|the copper boiler|the stone footbridge|a crate of seeds|" +
			"the signal lamp|an unfinished ledger|the church clock|a wooden loom|the northern sluice|the grain scale|" +
			"a brass telescope|the weather diary|the mail coach|a printing press|the garden wall|the fishing fleet"),
		'L': list("the salt works|the upper valley|the railway junction|the county museum|the eastern quarry|" +
			"the market square|the lighthouse|the river mouth|the wool exchange|the mountain pass|the orchard|the canal basin"),
		'T': list("late in the autumn|on the first dry morning|during the long frost|shortly before dawn|after the harvest|" +
			"in the following spring|towards the end of the strike|on the eve of the fair|some weeks later|at low tide"),
		'A': list("unreliable|famous|half forgotten|too expensive|beyond repair|oddly quiet|in good order|disputed|" +
			"crowded|overgrown|carefully guarded|of little use"),
		'R': list("the roads were flooded|prices had doubled|the council disagreed|timber was scarce|the wind had turned|" +
			"few people could read|the lease was ending|trade was improving|the wells ran low|no ship had arrived"),
		'N': list("two|three|five|seven|nine|eleven|twelve|sixteen|twenty|thirty|forty"),
	},
	finish: func(sentence string, random *rand.Rand) string {
		sentence = strings.ToUpper(sentence[:1]) + sentence[1:]
		if random.IntN(6) == 0 {
			return sentence + "\n\n"
		}
		return sentence + " "
	},
}
