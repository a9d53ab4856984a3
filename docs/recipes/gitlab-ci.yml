# Copy to .gitlab-ci.yml.
# Variables: TERRAFORM_IMAGE, an image with terraform and plandiff-cli, and PLANDIFF_KEY_FILE, of the type File.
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
    - terraform plan -input=false -out=reviewed.tfplan
    - plandiff-cli show reviewed.tfplan --format html -o plan.html
    - plandiff-cli approve reviewed.tfplan --scheme edits1 --source "$CI_COMMIT_SHA"
      --key-file "$PLANDIFF_KEY_FILE" -o receipt.json
  artifacts:
    expose_as: Plan
    paths: [plan.html, receipt.json]

apply:
  stage: apply
  when: manual
  environment: production
  resource_group: production
  script:
    - terraform plan -input=false -out=apply.tfplan
    - plandiff-cli verify apply.tfplan --receipt receipt.json --source "$CI_COMMIT_SHA"
      --key-file "$PLANDIFF_KEY_FILE"
    - terraform apply -input=false apply.tfplan
