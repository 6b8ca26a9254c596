# A tag such as v1.2.0 builds and tries every installer, then drafts a release that holds them.
# Run by hand, it stops before the draft.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag names the project's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml

  on-debian:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        target: [wheel, deb, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12 # the package needs the builder's glibc or a newer one
      options: --privileged # the install test makes a fresh root, and mounts in it
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git python3-venv
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - if: matrix.target == 'windows'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Fetch the speech model
        run: |
          python3 -m venv /tmp/venv
          /tmp/venv/bin/pip install --constraint constraints.txt .
          GMASSIST_HOME=/tmp/speech /tmp/venv/bin/gmassist model install
      - run: python3 packaging/build.py "$TARGET" --model /tmp/speech/model
      - run: python3 packaging/check.py "$TARGET" --model /tmp/speech/model
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  on-windows:
    name: Try the installer on real Windows
    needs: on-debian
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - name: Install, then load the model and render speech
        run: |
          Start-Process (Get-Item *-setup.exe).FullName -ArgumentList /S -Wait
          $findings = & "$env:LOCALAPPDATA\Programs\gmassist\gmassist.exe" doctor --json | ConvertFrom-Json
          $findings | Format-List
          # The runner has no microphone or speaker.
          $working = @($findings | Where-Object { $_.ok -and $_.check -in 'model', 'voice' })
          exit (2 - $working.Count)

  on-macos:
    needs: version
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python packaging/build.py macos
      - run: python packaging/check.py macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [on-debian, on-windows, on-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gmassist* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes gmassist* SHA256SUMS
