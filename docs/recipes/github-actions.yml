# Copy to .github/workflows/terraform.yml, and add the steps that sign in to your cloud.
# Variables: PLANDIFF_URL, where you keep plandiff-cli, and PLANDIFF_SHA256, its checksum. Secret: PLANDIFF_KEY.
# Give the environment `production` required reviewers: the apply waits for them.
name: Terraform
on: pull_request

env:
  PLANDIFF_URL: ${{ vars.PLANDIFF_URL }}
  PLANDIFF_SHA256: ${{ vars.PLANDIFF_SHA256 }}

jobs:
  review:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - name: Install plandiff
        run: |
          mkdir -p "$RUNNER_TEMP/plandiff" && program=$RUNNER_TEMP/plandiff/plandiff-cli
          curl --fail --silent --show-error --location "$PLANDIFF_URL" --output "$program"
          echo "$PLANDIFF_SHA256  $program" | sha256sum --check
          chmod +x "$program"
          echo "$RUNNER_TEMP/plandiff" >>"$GITHUB_PATH"
      - name: Plan, and write the receipt
        env:
          PLANDIFF_KEY: ${{ secrets.PLANDIFF_KEY }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=reviewed.tfplan
          plandiff-cli approve reviewed.tfplan --scheme edits1 --source "$GITHUB_SHA" \
            --key-file <(printf %s "$PLANDIFF_KEY") -o receipt.json
      - name: Comment on the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.number }}
        run: |
          plandiff-cli show reviewed.tfplan --format markdown -o comment.md
          gh pr comment "$PULL_REQUEST" --body-file comment.md
      - uses: actions/upload-artifact@v4
        with:
          name: receipt
          path: receipt.json

  apply:
    needs: review
    runs-on: ubuntu-latest
    environment: production
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - uses: actions/download-artifact@v4
        with:
          name: receipt
      - name: Install plandiff
        run: |
          mkdir -p "$RUNNER_TEMP/plandiff" && program=$RUNNER_TEMP/plandiff/plandiff-cli
          curl --fail --silent --show-error --location "$PLANDIFF_URL" --output "$program"
          echo "$PLANDIFF_SHA256  $program" | sha256sum --check
          chmod +x "$program"
          echo "$RUNNER_TEMP/plandiff" >>"$GITHUB_PATH"
      - name: Plan again, verify, and apply that plan
        env:
          PLANDIFF_KEY: ${{ secrets.PLANDIFF_KEY }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=apply.tfplan
          plandiff-cli verify apply.tfplan --receipt receipt.json --source "$GITHUB_SHA" \
            --key-file <(printf %s "$PLANDIFF_KEY")
          terraform apply -input=false apply.tfplan
