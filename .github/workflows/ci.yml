name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - { java: 17, other: 25 }
          - { java: 25, other: 17 }
    steps:
      - uses: actions/checkout@v4
      # The last one builds, and the zip is tried on the other.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            ${{ matrix.other }}
            ${{ matrix.java }}
          cache: maven
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: matrix.java == 17
        with: { name: zip, path: cli/target/oddsmith-*.zip }
      - name: Use the Java API from a project of its own
        run: |
          mvn --batch-mode --quiet -Dquick -DskipTests --projects api --also-make install
          cp -r examples/java "$RUNNER_TEMP/sample"
          cd "$RUNNER_TEMP/sample"
          mvn --batch-mode --no-transfer-progress test

  windows:
    needs: verify
    runs-on: windows-latest
    steps:
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v4
        with: { name: zip }
      - name: Run the zip from a path with spaces
        run: |
          Expand-Archive (Get-Item oddsmith-*.zip) 'My Programs'
          $oddsmith = (Get-Item 'My Programs/*/oddsmith.cmd').FullName
          & $oddsmith new 'my game'
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          & $oddsmith report 'my game' --out out
