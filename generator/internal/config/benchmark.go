package config

// A Benchmark is a measurement that "build --run" makes before it builds.
type Benchmark struct {
	Name string `toml:"name"`
	URL  string `toml:"url"`
}
