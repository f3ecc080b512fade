package site

import (
	"io/fs"
	"path"
	"path/filepath"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/render/theme"
)

// The ECharts release that pages load by default. A test holds both to the
// package that the browser tests use.
const (
	echartsCDN       = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js"
	echartsIntegrity = "sha384-pPi0zxBAoDu6+JXW/C68UZLvBUUtU+7zonhif43rqj7pxsGyqyqzcian2Rj37Rss"
)

func (s *Site) planAssets() {
	for _, asset := range s.theme.Assets() {
		s.addBytes(asset.Path, asset.Content)
	}
	s.addBytes(".nojekyll", nil)

	switch runtime := s.Config.Charts.Runtime; {
	case runtime == config.RuntimeCDN:
		s.chrome.chartRuntime = echartsCDN
	case runtime != config.RuntimeNone && s.Input.Files != nil:
		script, err := fs.ReadFile(s.Input.Files, path.Clean(filepath.ToSlash(runtime)))
		if err != nil {
			s.problems = append(s.problems, diag.Unreadable(runtime, err))
			return
		}
		asset := theme.NewAsset("echarts.js", script)
		s.addBytes(asset.Path, asset.Content)
		s.chrome.chartRuntime = asset.Path
	}
}

// planNotFound plans the page that hosts serve at any depth, where no relative
// address would work.
func (s *Site) planNotFound() {
	s.addPage("404.html", "404.html", func(p *page) {
		p.Title, p.Standalone = "Page not found", true
	})
}
