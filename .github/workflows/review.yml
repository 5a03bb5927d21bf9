# Shows a pull request's author and reviewers the memories on the code that it changes, and fails if it leaves one stale.
# To use it in another repository, copy this file and set RAG_RAT_REPOSITORY and RAG_RAT_REF.
name: review

on: pull_request

permissions:
  contents: read

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  # Where rag-rat's source is, as OWNER/NAME, and the tag or commit to build.
  RAG_RAT_REPOSITORY: ${{ github.repository }}
  RAG_RAT_REF: ${{ github.sha }}

jobs:
  review:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.RAG_RAT_REPOSITORY }}
          ref: ${{ env.RAG_RAT_REF }}
          path: rag-rat
          persist-credentials: false
      - uses: oven-sh/setup-bun@v2
        with:
          bun-version-file: rag-rat/package.json
      - name: Build rag-rat
        working-directory: rag-rat
        run: |
          bun run build --bytecode
          echo "$PWD/dist" >> "$GITHUB_PATH"

      # Annotations count lines in the branch's own files. The history holds where it left its base, moved paths, and
      # the code as each memory was confirmed.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          path: project
          persist-credentials: false
      - name: Write the summary
        working-directory: project
        run: |
          rag-rat review --since "origin/$GITHUB_BASE_REF" --format markdown > "$RUNNER_TEMP/review.md"
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment, or update the comment
        # A fork's pull request gets no token that can write. It has the summary and the annotations.
        if: github.event.pull_request.head.repo.full_name == github.repository
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.type == "Bot" and (.body | startswith("## rag-rat review"))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/review.md"
          elif grep -q '^### ' "$RUNNER_TEMP/review.md"; then
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/review.md"
          fi
      - name: Annotate
        working-directory: project
        # Without --strict it only informs.
        run: rag-rat review --since "origin/$GITHUB_BASE_REF" --format github --strict
