# Copy to .github/workflows/driftwatch.yaml, and add the credentials that your `terraform plan` needs.
name: driftwatch
on: pull_request
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false # the wrapper adds its own lines to the JSON
      - run: go install github.com/driftwatch/driftwatch/cmd/driftwatch@latest
      - run: |
          terraform init -input=false
          terraform plan -input=false -out=plan.bin
          terraform show -json plan.bin > plan.json
      - run: driftwatch scan --terraform plan.json --changed-only --offline --format markdown >> "$GITHUB_STEP_SUMMARY"
