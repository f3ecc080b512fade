# Publishes the site to GitHub Pages, and checks the results in pull requests.
# Once: in Settings, under Pages, choose "GitHub Actions" as the source.
name: Benchmarks

{% template "settings" . %}

{% template "triggers" %}

jobs:
  publish:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
{%- template "install" %}
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: benchsite publish "$SITE" --dir "$RUNNER_TEMP/site" --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true # Such as static/.well-known.
      - id: deploy
        uses: actions/deploy-pages@v5
{% template "check" %}
