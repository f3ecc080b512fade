# Publishes the site to Cloudflare Pages, and checks the results in pull requests.
# Once:
#   1. npx wrangler pages project create benchmarks --production-branch main
#   2. Set base_url in benchsite.toml to the address that it prints.
#   3. Add the repository secrets CLOUDFLARE_ACCOUNT_ID and CLOUDFLARE_API_TOKEN,
#      a token that may edit Cloudflare Pages.
name: Benchmarks on Cloudflare

{% template "settings" . %}
  # The name of the Pages project.
  PROJECT: benchmarks

{% template "triggers" %}

jobs:
  publish:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    concurrency: cloudflare-pages
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
{%- template "install" %}
      - name: Build the site
        run: benchsite publish "$SITE" --dir "$RUNNER_TEMP/site"
      - name: Upload it
        env:
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
        # The project's production branch is main, whatever this one is called.
        run: npx --yes wrangler@4 pages deploy "$RUNNER_TEMP/site" --project-name "$PROJECT" --branch main
{% template "check" %}
