package generator

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/deliver/publish"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/mask"
)

// A publishTarget is a folder, or else a remote.
type publishTarget struct {
	folder string
	remote interface {
		Publish(context.Context, *publish.Site, publish.Options) (*publish.Plan, error)
		String() string
	}
}

// target returns the target that the options name, or else the site's default.
func (opts PublishOptions) target() (publishTarget, error) {
	p := project.Open(opts.Site)
	if err := opts.needSettings(p); err != nil {
		return publishTarget{}, err
	}
	site, defaults := p.Dir, p.Config.Publish
	to, from := config.Publish{Dir: opts.Dir, Git: opts.Git, S3: opts.S3}, "."
	passed := countTargets(to)
	if passed == 0 {
		to, from = defaults, site
		to.Dir, to.Git = expandHome(to.Dir), expandHome(to.Git)
	}
	switch n := countTargets(to); {
	case n == 0:
		return publishTarget{}, usagef("nowhere to publish to; pass --dir, --git or --s3, or set dir, git or s3 under [publish] in %s", config.FileName)
	case passed > 1:
		return publishTarget{}, usagef("pass only one of --dir, --git and --s3")
	case n > 1:
		return publishTarget{}, usagef("%s names several targets under [publish]; keep one, or choose with --dir, --git or --s3", config.FileName)
	case opts.Branch != "" && to.Git == "":
		return publishTarget{}, usagef("--branch goes with --git")
	case opts.Endpoint != "" && to.S3 == "":
		return publishTarget{}, usagef("--endpoint goes with --s3")
	case opts.Overwrite && to.Dir != "":
		return publishTarget{}, usagef("--overwrite goes with --git or --s3; in a folder, move away what is in the site's way")
	case to.Git != "":
		return publishTarget{remote: &publish.Git{Remote: to.Git, From: from, Branch: cmp.Or(opts.Branch, defaults.Branch, "gh-pages"), SiteDir: site}}, nil
	case to.S3 != "":
		bucket, err := publish.ParseS3(to.S3, cmp.Or(opts.Endpoint, defaults.Endpoint))
		if err != nil {
			return publishTarget{}, usagef("%v", err)
		}
		return publishTarget{remote: bucket}, nil
	case strings.Contains(to.Dir, "://"):
		return publishTarget{}, usagef("%s is not a folder; use --git or --s3", mask.URL(to.Dir))
	case filepath.IsAbs(to.Dir):
		return publishTarget{folder: to.Dir}, nil
	}
	return publishTarget{folder: filepath.Join(from, to.Dir)}, nil
}

func countTargets(to config.Publish) int {
	return lists.Count([]string{to.Dir, to.Git, to.S3}, func(target string) bool { return target != "" })
}

// expandHome does for a path in the settings what a shell does for an argument.
func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(path, "~/"); ok && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
