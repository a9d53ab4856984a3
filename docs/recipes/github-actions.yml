# Copy to .github/workflows/terraform.yml, and add the steps that sign in to your cloud.
# Put the repository that publishes plandiff's releases in the place of OWNER/REPOSITORY.
# Variable: PLANDIFF_SHA256, the release's checksum of plandiff-cli for linux_amd64. Secret: PLANDIFF_KEY.
#
# Give the environment `production` required reviewers. Without them GitHub starts the apply job at once, and its first
# step then fails; a private repository can have them only on GitHub Enterprise. A pull request can edit this file, so
# also let the cloud role that can write trust only that environment.
name: Terraform
on: pull_request

permissions: {}

env:
  PLANDIFF_VERSION: 1.2.0

jobs:
  review:
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-review-${{ github.event.number }}
    permissions:
      contents: read
      id-token: write # to sign in to the cloud with OIDC
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      - uses: OWNER/REPOSITORY/.github/actions/install@v1.2.0
        with:
          version: ${{ env.PLANDIFF_VERSION }}
          sha256: ${{ vars.PLANDIFF_SHA256 }}
      - name: Plan, and write the receipt
        env:
          PLANDIFF_KEY: ${{ secrets.PLANDIFF_KEY }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=reviewed.tfplan >/dev/null
          plandiff-cli approve reviewed.tfplan --scheme edits2 --source "$GITHUB_SHA" \
            --key-file <(printf %s "$PLANDIFF_KEY") -o receipt.json
      - name: Comment on the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.number }}
        run: |
          plandiff-cli show reviewed.tfplan --format markdown -o comment.md
          gh pr comment "$PULL_REQUEST" --body-file comment.md
      - uses: actions/upload-artifact@v7
        with:
          name: receipt
          path: receipt.json

  apply:
    needs: review
    runs-on: ubuntu-latest
    environment: production
    # One apply at a time, and none is cut short.
    concurrency:
      group: terraform-production
      cancel-in-progress: false
    permissions:
      actions: read
      contents: read
      id-token: write # to sign in to the cloud with OIDC
      pull-requests: read
    steps:
      - name: Stop unless a reviewer approved this run, and it is of the last push
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.number }}
          PLANNED_HEAD: ${{ github.event.pull_request.head.sha }}
        run: |
          approved=$(gh api "repos/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID/approvals" \
            --jq '.[] | select(.state == "approved") | .environments[].name')
          if ! grep -qx production <<<"$approved"; then
            echo "::error::Nobody approved this run. Give the environment production required reviewers."
            exit 1
          fi
          if [[ $(gh api "repos/$GITHUB_REPOSITORY/pulls/$PULL_REQUEST" --jq .head.sha) != "$PLANNED_HEAD" ]]; then
            echo "::error::The pull request has a later commit. Review the run for that one."
            exit 1
          fi
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      - uses: actions/download-artifact@v8
        with:
          name: receipt
      - uses: OWNER/REPOSITORY/.github/actions/install@v1.2.0
        with:
          version: ${{ env.PLANDIFF_VERSION }}
          sha256: ${{ vars.PLANDIFF_SHA256 }}
      - name: Plan again, verify, and apply that plan
        env:
          PLANDIFF_KEY: ${{ secrets.PLANDIFF_KEY }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=apply.tfplan >/dev/null
          plandiff-cli verify apply.tfplan --receipt receipt.json --source "$GITHUB_SHA" \
            --key-file <(printf %s "$PLANDIFF_KEY")
          terraform apply -input=false apply.tfplan
