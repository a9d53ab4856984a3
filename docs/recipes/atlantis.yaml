# The server's repos.yaml. Its image needs plandiff-cli, and its environment PLANDIFF_KEY_FILE.
# The apply plans again, so it works from a fresh state and still does only what was reviewed.
# A `run` step gets none of what the built-in `plan` and `apply` steps do, so these do it themselves: they use the
# project's Terraform version, its workspace, env/WORKSPACE.tfvars and the comment's arguments, and delete the plan.
repos:
  - id: /.*/
    workflow: plandiff
    apply_requirements: [approved]

workflows:
  plandiff:
    plan:
      steps:
        - run: rm -f "$PLANFILE" "$PLANFILE.receipt"
        - init
        - run: |
            set -e
            tool=$ATLANTIS_TERRAFORM_DISTRIBUTION$ATLANTIS_TERRAFORM_VERSION
            "$tool" workspace select "$WORKSPACE" >/dev/null 2>&1 || "$tool" workspace new "$WORKSPACE" >/dev/null
            # Atlantis escapes each argument and puts commas between them. xargs wants spaces.
            printf '%s\n' "$COMMENT_ARGS" | sed -E 's/((\\.|[^,\\])*)(,|$)/\1 /g' >"$PLANFILE.args"
            if [ -f "env/$WORKSPACE.tfvars" ]; then echo "-var-file=env/$WORKSPACE.tfvars" >>"$PLANFILE.args"; fi
            xargs "$tool" plan -input=false -no-color -out="$PLANFILE" <"$PLANFILE.args" >/dev/null
            plandiff-cli show "$PLANFILE" --tool "$tool"
            plandiff-cli approve "$PLANFILE" --tool "$tool" --scheme edits2 --source "$HEAD_COMMIT" \
              --key-file "$PLANDIFF_KEY_FILE" -o "$PLANFILE.receipt"
    apply:
      steps:
        - run: |
            set -e
            tool=$ATLANTIS_TERRAFORM_DISTRIBUTION$ATLANTIS_TERRAFORM_VERSION
            trap 'rm -f "$PLANFILE.again"' EXIT
            "$tool" workspace select "$WORKSPACE" >/dev/null
            xargs "$tool" plan -input=false -no-color -out="$PLANFILE.again" <"$PLANFILE.args" >/dev/null
            plandiff-cli verify "$PLANFILE.again" --tool "$tool" --receipt "$PLANFILE.receipt" --source "$HEAD_COMMIT" \
              --key-file "$PLANDIFF_KEY_FILE"
            "$tool" apply -input=false -no-color "$PLANFILE.again"
            rm "$PLANFILE" "$PLANFILE.receipt" "$PLANFILE.args"
