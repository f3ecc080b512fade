package setup

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchsite/generator/internal/model/run"
)

// GPU returns the identity of a run's graphics card. It drops only the words
// that tell no two cards apart, such as the vendor's name, so a variant that
// it has never heard of stays a card of its own.
func GPU(r *run.Run) Name {
	return cardNamed(r.Hardware.GPU).sized(r.Hardware.VRAMGB.Or(0))
}

// sized returns the card's name with its memory, where that tells it from others.
func (c card) sized(measured float64) Name {
	gb := c.memory(measured)
	if gb == 0 || c.Key == "" || c.mixed {
		return c.Name
	}
	size := strconv.Itoa(gb)
	return Name{c.Key + "-" + size + "gb", c.Label + " " + size + "GB"}
}

// GPUCount returns the number of a run's GPUs, or 0 when nothing says.
func GPUCount(r *run.Run) int { return cmp.Or(r.Hardware.GPUCount, cardNamed(r.Hardware.GPU).count) }

// A card is what a GPU's name says.
type card struct {
	Name           // without count and memory
	count, gb int  // 0 when the name has none
	mixed     bool // several kinds of card, each with its own count in Name
}

var (
	cardCount  = regexp.MustCompile(`(?i)^(\d{1,3}) ?[x×] ?| [x×] ?(\d{1,2})$`)
	cardMemory = regexp.MustCompile(`(?i)[ (_-]+(\d{1,3}) ?(?:gi?b|g)\b\)?`)
	cardDriver = regexp.MustCompile(`(?i)\((?:r|tm|radv [^)]*|gfx\w+)\)`)
)

// cardSpellings rewrite, in order, a name of lower-case words with a space on
// each side of every word.
var cardSpellings = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(` (rtx|gtx|rx|arc)(pro|[ab]?\d)`), " $1 $2"},
	{regexp.MustCompile(` pro(\d)`), " pro $1"},
	{regexp.MustCompile(`(\d{3})(ti|super|xtx|xt|gre|ada) `), "$1 $2 "},
	{regexp.MustCompile(`^ (m\d) `), " apple $1 "},
	{regexp.MustCompile(`(?: (?:nvidia|geforce|tesla|amd|instinct|intel|corporation|graphics|gpu|edition|generation))+ `), " "},
	{regexp.MustCompile(`^ ([2-5]0[5-9]0|a[2-6][05]00|pro [2-6][05]00) `), " rtx $1 "},
	{regexp.MustCompile(`^ (?:radeon rx|(?:radeon )?(\d{4} (?:xtx|xt|gre))) `), " rx $1 "},
	{regexp.MustCompile(`^( rtx pro \d+) blackwell `), "$1 "},
	{regexp.MustCompile(` max ?q( workstation)? `), " maxq "},
	{regexp.MustCompile(` mobile `), " laptop "},
	{regexp.MustCompile(` sxm\d `), " sxm "},
	{regexp.MustCompile(`^ h100 hbm3 `), " h100 sxm "},
}

// parseCards also reads a machine of several kinds of card: "2× RTX 3090 + RTX 4090".
func parseCards(name string) card {
	kinds := strings.Split(name, " + ")
	if len(kinds) == 1 {
		return parseCard(name)
	}
	for i, kind := range kinds {
		c := parseCard(kind)
		if kinds[i] = c.sized(0).Label; c.count > 1 {
			kinds[i] = strconv.Itoa(c.count) + "× " + kinds[i]
		}
	}
	slices.Sort(kinds)
	label := strings.Join(kinds, " + ")
	return card{Name: Name{slug(strings.ReplaceAll(label, "×", "x")), label}, mixed: true}
}

func parseCard(name string) card {
	var c card
	name = strings.TrimSpace(name)
	if m := cardCount.FindStringSubmatch(name); m != nil {
		c.count, _ = strconv.Atoi(m[1] + m[2])
		name = strings.Replace(name, m[0], "", 1)
	}
	if m := cardMemory.FindAllStringSubmatch(name, 2); len(m) == 1 {
		c.gb, _ = strconv.Atoi(m[0][1])
		name = strings.Replace(name, m[0][0], "", 1)
	}
	text := " " + strings.Join(Words(cardDriver.ReplaceAllString(name, " ")), " ") + " "
	for _, spelling := range cardSpellings {
		text = spelling.from.ReplaceAllString(text, spelling.to)
	}
	parts := strings.Fields(text)
	c.Name = Name{slug(cmp.Or(strings.Join(parts, " "), name)), name}
	if len(parts) > 0 && (cardWords[parts[0]] != "" || cardSizes[parts[0]] != nil) {
		c.Label = cardLabel(parts)
	}
	return c
}

// cardWords are the words of card names that have a spelling of their own.
var cardWords = map[string]string{
	"rtx": "RTX", "gtx": "GTX", "rx": "RX", "radeon": "Radeon", "arc": "Arc", "apple": "Apple", "quadro": "Quadro",
	"pro": "PRO", "xt": "XT", "xtx": "XTX", "gre": "GRE", "ai": "AI", "vii": "VII",
	"maxq": "Max-Q", "pcie": "PCIe", "sxm": "SXM", "nvl": "NVL", "sff": "SFF",
}

func cardLabel(parts []string) string {
	label := make([]string, len(parts))
	for i, word := range parts {
		switch letters := []rune(word); {
		case cardWords[word] != "" && parts[0] != "apple":
			label[i] = cardWords[word]
		case strings.ContainsFunc(word, unicode.IsDigit):
			label[i] = strings.ToUpper(word)
		default:
			label[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
	}
	return strings.Join(label, " ")
}

// memory returns the size in GB that belongs in the card's identity, or 0 when
// the name is enough. Measured is the memory that the run records.
func (c card) memory(measured float64) int {
	sizes, known := cardSizes[c.Key]
	if family, _, _ := strings.Cut(c.Key, "-"); !known {
		sizes, known = cardSizes[family]
	}
	gb := cmp.Or(float64(c.gb), measured)
	if !known || gb <= 0 {
		return c.gb
	}
	// Drivers report up to a tenth less than the box says.
	i := slices.IndexFunc(sizes, func(size int) bool { return max(gb, float64(size)) <= 1.12*min(gb, float64(size)) })
	switch {
	case i < 0:
		return int(math.Round(gb))
	case len(sizes) == 1:
		return 0
	}
	return sizes[i]
}

// cardSizes holds the memory, in GB, that cards are sold with. It tells
// "RTX 3090 24GB", which is every RTX 3090, from "A100 40GB", which is not every A100.
var cardSizes = map[string][]int{
	"a10": {24}, "a30": {24}, "a40": {48}, "a100": {40, 80}, "a800": {40, 80}, "b200": {192}, "b300": {288},
	"gb10": {128}, "gh200": {96, 144}, "h20": {96, 141}, "h100": {80}, "h100-nvl": {94}, "h200": {141}, "h800": {80},
	"l4": {24}, "l20": {48}, "l40": {48}, "l40s": {48}, "p40": {24}, "p100": {12, 16}, "t4": {16}, "v100": {16, 32},
	"mi50": {16, 32}, "mi60": {32}, "mi100": {32}, "mi210": {64}, "mi300x": {192}, "mi325x": {256}, "mi355x": {288},

	"gtx-1060": {3, 6}, "gtx-1080-ti": {11}, "rtx-2060": {6, 12}, "rtx-2080-ti": {11},
	"rtx-3050": {6, 8}, "rtx-3060": {8, 12}, "rtx-3060-ti": {8}, "rtx-3070": {8}, "rtx-3070-ti": {8},
	"rtx-3080": {10, 12}, "rtx-3080-ti": {12}, "rtx-3090": {24}, "rtx-3090-ti": {24},
	"rtx-4060": {8}, "rtx-4060-ti": {8, 16}, "rtx-4070": {12}, "rtx-4070-super": {12}, "rtx-4070-ti": {12},
	"rtx-4070-ti-super": {16}, "rtx-4080": {16}, "rtx-4080-super": {16}, "rtx-4090": {24}, "rtx-4090-laptop": {16},
	"rtx-5060": {8}, "rtx-5060-ti": {8, 16}, "rtx-5070": {12}, "rtx-5070-ti": {16}, "rtx-5080": {16},
	"rtx-5090": {32}, "rtx-5090-laptop": {24},
	"rtx-a4000": {16}, "rtx-a5000": {24}, "rtx-a6000": {48}, "rtx-6000-ada": {48}, "rtx-pro-5000": {48, 72},
	"rtx-pro-6000": {96}, "rtx-pro-6000-maxq": {96}, "rtx-pro-6000-server": {96}, "rtx-pro-6000-workstation": {96},

	"rx-580": {4, 8}, "rx-7900-xt": {20}, "rx-7900-xtx": {24}, "rx-9060-xt": {8, 16}, "rx-9070-xt": {16},
	"arc-a770": {8, 16}, "arc-b580": {12},
}
