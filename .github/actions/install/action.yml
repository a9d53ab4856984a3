name: Install plandiff-cli
description: Downloads a release of plandiff-cli, checks it, and puts it on PATH.

inputs:
  version:
    description: The release, such as 1.2.0.
    required: true
  sha256:
    description: The checksum of the archive for this runner's system, from the release's SHA256SUMS.
    required: true
  repository:
    description: The OWNER/REPOSITORY that has the release. By default it is the one that has this action.

runs:
  using: composite
  steps:
    - shell: bash
      env:
        REPOSITORY: ${{ inputs.repository || github.action_repository }}
        VERSION: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/install.sh" "$GITHUB_SERVER_URL/$REPOSITORY" "$VERSION" "$SHA256"
