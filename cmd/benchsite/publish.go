package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newPublish() *cobra.Command {
	var opts generator.PublishOptions
	cmd := &cobra.Command{
		Use:   "publish [SITE]",
		Short: "Build the site and send it to a folder, a git branch or S3",
		Long: `Build the site and send it to a folder, a git branch or S3-compatible storage.

Without --dir, --git or --s3, the target is the one under [publish] in
benchsite.toml. Nothing is sent if any input is broken. Only changes are sent,
and only files that an earlier publish wrote are deleted.

Git uses your own git and its credentials, and never forces a push. S3 keys come
from the environment, from ~/.aws, or from the machine's role.`,
		Example: `  benchsite publish --git origin
  benchsite publish --git git@example.com:me/site.git --branch pages --dry-run
  benchsite publish --s3 s3://my-bucket/bench --endpoint https://s3.example.com
  benchsite publish --dir /var/www/bench --base-url https://example.com/bench/`,
		Args: cobra.MatchAll(takes("[SITE]"), rejectsZero("dir", "git", "branch", "s3", "endpoint")),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Publish(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&opts.Dir, "dir", "", "publish to the folder `DIR`")
	flags.StringVar(&opts.Git, "git", "", "publish to a branch of `REMOTE`: a remote's name, a URL or a path")
	flags.StringVar(&opts.Branch, "branch", "", "the `NAME` of that branch (default gh-pages)")
	flags.StringVar(&opts.S3, "s3", "", "publish to `s3://BUCKET/PREFIX`")
	flags.StringVar(&opts.Endpoint, "endpoint", "", "the `URL` of the S3 server (default $AWS_ENDPOINT_URL, the profile's or Amazon's)")
	baseURLFlag(cmd, &opts.BaseURL)
	resultsFlag(cmd, &opts.Results)
	flags.BoolVarP(&opts.DryRun, "dry-run", "n", false, "list what would change, and change nothing")
	flags.BoolVar(&opts.Overwrite, "overwrite", false, "on a branch or in a bucket, replace other files that are in the site's way")
	flags.BoolVar(&opts.AllowRemoval, "allow-removal", false, "let published figures go although their file is still there")
	return cmd
}
