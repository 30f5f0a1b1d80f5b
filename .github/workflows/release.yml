# A tag such as v0.2.0 makes a draft release, for a maintainer to try and then publish.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  program:
    strategy:
      matrix:
        include:
          # A program runs on no older glibc than it was built with.
          - { system: ubuntu-22.04, platform: linux-x86_64, program: basic-run }
          - { system: ubuntu-22.04-arm, platform: linux-arm64, program: basic-run }
          - { system: macos-latest, platform: macos, program: basic-run }
          - { system: windows-latest, platform: windows-x86_64, program: basic-run.exe }
    runs-on: ${{ matrix.system }}
    env:
      PROGRAM: target/release/${{ matrix.program }}
      # Windows then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo build --release --locked --package basic-run
      - name: Add the code for Intel Macs
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --release --locked --package basic-run --target x86_64-apple-darwin
          lipo -create "$PROGRAM" target/x86_64-apple-darwin/release/basic-run -output universal
          mv universal "$PROGRAM"
      - name: Check that the tag is the program's version
        run: test "$("$PROGRAM" --version)" = "basic-run ${GITHUB_REF_NAME#v}"
      - run: python .ci/package "$PROGRAM" ${{ matrix.platform }} dist
      - name: Write the workbench
        if: matrix.platform == 'linux-x86_64'
        run: target/release/basic-run workbench -o dist/workbench.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  extension:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
        working-directory: crates/basic-run/vscode
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - run: cat ../../../LICENSE-MIT ../../../LICENSE-APACHE >LICENSE
      - run: npx vsce package --allow-missing-repository --out basic-run.vsix
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: crates/basic-run/vscode/basic-run.vsix

  release:
    needs: [test, program, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: (cd dist && sha256sum -- *) >SHA256SUMS
      - name: Take the notes from the changelog's first section
        run: awk '/^## / { sections++; next } sections == 1' CHANGELOG.md >notes.md
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file notes.md dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
