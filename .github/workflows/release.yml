name: release

# A tag such as v1.2.3 publishes a release. Started by hand, it only builds and tests.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: oven-sh/setup-bun@v2
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: bun run test
      - run: bun run build --release
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: |
            dist/*rag-rat-*
            dist/SHA256SUMS
          if-no-files-found: error

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: windows-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      SMOKE_PLATFORM: ${{ matrix.platform }}
      SMOKE_TEST: bun test ./test/release/executables.release.ts
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: oven-sh/setup-bun@v2
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - run: bun install --frozen-lockfile
      - name: Check the signature
        if: runner.os == 'macOS'
        run: codesign --verify --strict "dist/rag-rat-$SMOKE_PLATFORM"
      - name: Smoke-test
        if: ${{ !endsWith(matrix.platform, '-musl') }}
        run: $SMOKE_TEST
      - name: Test the watcher and the listener on macOS
        if: runner.os == 'macOS'
        env:
          TEST_EXECUTABLE: ${{ github.workspace }}/dist/rag-rat-${{ matrix.platform }}
          # A socket's path must be short.
          TMPDIR: /tmp
        run: |
          chmod +x "$TEST_EXECUTABLE"
          bun test test/indexer/watch.test.ts test/indexer/worktrees.test.ts test/listener
      - name: Smoke-test on Alpine
        if: endsWith(matrix.platform, '-musl')
        run: |
          docker run --rm --volume "$PWD:/project" --workdir /project --env SMOKE_PLATFORM \
            "oven/bun:$(bun --version)-alpine" sh -c "$SMOKE_TEST"

  publish:
    if: github.ref_type == 'tag'
    needs: smoke
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
