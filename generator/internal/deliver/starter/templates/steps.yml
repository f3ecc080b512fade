{%- define "settings" -%}
env:
  # The git repository that benchsite is installed from.
  BENCHSITE_SOURCE: "{% .Source %}"
  # The site's folder in this repository.
  SITE: .
{%- end -%}

{%- define "install" %}
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install benchsite
        run: |
          git clone --depth 1 "${BENCHSITE_SOURCE:?set it at the top of this workflow}" "$RUNNER_TEMP/benchsite"
          GOBIN="$RUNNER_TEMP/bin" go install -C "$RUNNER_TEMP/benchsite" ./cmd/benchsite
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
{%- end -%}

{%- define "check" %}
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # The merge, and the branch that it goes into.
          persist-credentials: false
{%- template "install" %}
      - name: Check the results
        run: benchsite check "$SITE"
      - name: Put the diffs in the job summary
        run: |
          before=$RUNNER_TEMP/before after=$RUNNER_TEMP/after
          git worktree add --quiet --detach "$RUNNER_TEMP/base" HEAD^1
          benchsite build "$RUNNER_TEMP/base/$SITE" -o "$before" || echo "The base branch has no site yet."
          benchsite build --strict "$SITE" -o "$after"

          runs_in() { (cd "$1/runs" 2>/dev/null && find . -name run.json | sed 's|^\./||; s|/run\.json$||'); }
          shown=0
          for id in $({ runs_in "$before"; runs_in "$after"; } | sort -u); do
            old=$before/runs/$id/run.json new=$after/runs/$id/run.json
            if cmp -s "$old" "$new"; then continue; fi
            # A summary may not pass 1 MiB.
            if ((++shown > 30)); then
              echo "More runs changed than are shown here."
              break
            elif [[ ! -f $new ]]; then
              echo "# Removed: \`$id\`"
            elif [[ -f $old ]]; then
              echo "# Changed: \`$id\`"
              benchsite diff "$old" "$new" --format md
            else
              echo "# New: \`$id\`"
              benchsite diff --site "$SITE" --baseline "$id" --format md || benchsite export "$new" --format md
            fi
            echo
          done >>"$GITHUB_STEP_SUMMARY"
          if ((shown == 0)); then echo "No run changed." >>"$GITHUB_STEP_SUMMARY"; fi
      - name: Check the README's tables
        run: |
          if grep -Eqs '<!-- *benchsite +(table|plot|value)' README.md; then
            benchsite readme README.md --check --site "$SITE"
          fi
{%- end -%}

{%- define "triggers" -%}
on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read
{%- end -%}
