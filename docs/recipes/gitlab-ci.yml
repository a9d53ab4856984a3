# Copy to .gitlab-ci.yml.
# Variables: TERRAFORM_IMAGE, an image with terraform and plandiff-cli, and PLANDIFF_KEY_FILE, of the type File.
# Every branch is planned, and only the default branch offers the apply. A branch can edit this file, so also keep the
# credentials that can write in protected variables, scoped to the environment `production`.
default:
  image:
    name: $TERRAFORM_IMAGE
    entrypoint: [""]
  before_script:
    - terraform init -input=false

stages: [review, apply]

review:
  stage: review
  script:
    - terraform plan -input=false -out=reviewed.tfplan >/dev/null
    - plandiff-cli show reviewed.tfplan
    - plandiff-cli show reviewed.tfplan --format html -o plan.html
    - plandiff-cli approve reviewed.tfplan --scheme edits2 --source "$CI_COMMIT_SHA"
      --key-file "$PLANDIFF_KEY_FILE" -o receipt.json
  artifacts:
    expose_as: Plan
    paths: [plan.html, receipt.json]

apply:
  stage: apply
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
  allow_failure: false # a refusal fails the pipeline
  environment: production
  resource_group: production
  script:
    - terraform plan -input=false -out=apply.tfplan >/dev/null
    - plandiff-cli verify apply.tfplan --receipt receipt.json --source "$CI_COMMIT_SHA"
      --key-file "$PLANDIFF_KEY_FILE"
    - terraform apply -input=false apply.tfplan
