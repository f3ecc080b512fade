# Publishes the site to GitLab Pages, and checks the results in merge requests.
variables:
  # The git repository that benchsite is installed from.
  BENCHSITE_SOURCE: "{% .Source %}"
  # The site's folder in this repository.
  SITE: .

default:
  image: golang:1
  before_script:
    - work=$(mktemp -d)
    - git clone --depth 1 "${BENCHSITE_SOURCE:?set it at the top of .gitlab-ci.yml}" "$work/source"
    - GOBIN="$work" go install -C "$work/source" ./cmd/benchsite

publish:
  pages: true
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - '"$work/benchsite" publish "$SITE" --dir public --base-url "$CI_PAGES_URL"'
  artifacts:
    paths: [public]

check:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - '"$work/benchsite" check "$SITE"'
