version: 1
expected:
  - address: var.build
    reason: Build number
  - address: "*"
    path: tags_all.Build
    like: "10*"
    reason: Build number
  - address: aws_iam_policy.*
    path: policy (JSON) Statement[Sid="Logs"].Resource
    reason: Pins how a document is bound
