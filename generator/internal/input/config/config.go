package config

import "benchsite/generator/internal/base/diag"

// FileName is the name of the settings file in a site's folder.
const FileName = "benchsite.toml"

// Config holds the settings of a site.
type Config struct {
	Title       string `toml:"title"`
	Description string `toml:"description"`
	// BaseURL is the public address, ending in a slash, or "".
	BaseURL  string `toml:"base_url"`
	Language string `toml:"language"`
	// Currency is the sign put before prices.
	Currency string `toml:"currency"`
	// ComfortableTPS is the speed per request that a reader finds comfortable.
	ComfortableTPS float64 `toml:"comfortable_tps"`
	// PreviewCards turns on a PNG per run for link previews.
	PreviewCards bool `toml:"preview_cards"`
	// Results is the folder of results, from the site's folder, or "".
	Results string `toml:"results"`
	// Intro is a README that introduces the home page, from the site's folder, or "".
	Intro string `toml:"intro"`

	Theme      Theme       `toml:"theme"`
	Links      []Link      `toml:"links"`
	Charts     Charts      `toml:"charts"`
	Markdown   Markdown    `toml:"markdown"`
	Compare    Compare     `toml:"compare"`
	Metrics    []Metric    `toml:"metric"`
	Tables     []Table     `toml:"table"`
	Privacy    Privacy     `toml:"privacy"`
	Publish    Publish     `toml:"publish"`
	Benchmarks []Benchmark `toml:"benchmark"`
}

// Theme chooses and tunes the look.
type Theme struct {
	Name   string `toml:"name"`   // a folder under themes/
	Accent string `toml:"accent"` // "#rrggbb"
	Logo   string `toml:"logo"`   // a path under static/
}

// A Link is an entry of the site's navigation that leads elsewhere.
type Link struct {
	Title string `toml:"title"`
	URL   string `toml:"url"`
}

// Charts says where the ECharts script comes from.
type Charts struct {
	// Runtime is RuntimeCDN, RuntimeNone or the path of a file inside the site.
	Runtime string `toml:"runtime"`
}

// The values of [Charts.Runtime] that are not paths.
const (
	RuntimeCDN  = "cdn"
	RuntimeNone = "none"
)

// Markdown tunes how pages and notes are rendered.
type Markdown struct {
	RawHTML bool `toml:"raw_html"`
}

// Compare tunes the site's diffs.
type Compare struct {
	Threshold float64 `toml:"threshold"` // percent
	// Metrics names those that can make a regression. The default is the total.
	Metrics []string `toml:"metric"`
	Pairs   []Pair   `toml:"pairs"`
	// MetricsAt is where Metrics stands. Its names are checked once the runs are read.
	MetricsAt diag.Problem `toml:"-"`
}

// A Table is a query that the home page shows in place of its overview.
type Table struct {
	Title string `toml:"title"`
	Query string `toml:"query"`
	// Line is where the query stands in the file.
	Line int `toml:"-"`
}

// Privacy holds the owner's own words on what is private.
type Privacy struct {
	Hide []string `toml:"hide"` // masked wherever they occur
	Keep []string `toml:"keep"` // never masked
}

// A Pair names two runs whose diff is built ahead.
type Pair struct {
	A string `toml:"a"`
	B string `toml:"b"`
}

// Publish is the target of a publish that names none.
type Publish struct {
	Dir      string `toml:"dir"`
	Git      string `toml:"git"`
	Branch   string `toml:"branch"`
	S3       string `toml:"s3"`
	Endpoint string `toml:"endpoint"`
}

// Default returns the settings of a site without a benchsite.toml.
func Default() Config {
	return Config{
		Language:       "en",
		Currency:       "$",
		ComfortableTPS: 30,
		Theme:          Theme{Name: "default"},
		Charts:         Charts{Runtime: RuntimeCDN},
		Compare:        Compare{Threshold: 5}, // Real repeats differ by about 2% overall, and up to 7% in a cell.
	}
}
