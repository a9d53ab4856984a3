# The server's repos.yaml. Its image needs plandiff-cli, and its environment PLANDIFF_KEY_FILE.
# The apply plans again, so it works from a fresh state and still does only what was reviewed.
repos:
  - id: /.*/
    workflow: plandiff
    apply_requirements: [approved]

workflows:
  plandiff:
    plan:
      steps:
        - init
        - run: terraform plan -input=false -out="$PLANFILE" >/dev/null
        - run: plandiff-cli show "$PLANFILE"
        - run: >-
            plandiff-cli approve "$PLANFILE" --scheme edits1 --source "$HEAD_COMMIT"
            --key-file "$PLANDIFF_KEY_FILE" -o "$PLANFILE.receipt"
    apply:
      steps:
        - run: terraform plan -input=false -out="$PLANFILE.again" >/dev/null
        - run: >-
            plandiff-cli verify "$PLANFILE.again" --receipt "$PLANFILE.receipt" --source "$HEAD_COMMIT"
            --key-file "$PLANDIFF_KEY_FILE"
        - run: terraform apply -input=false "$PLANFILE.again"
