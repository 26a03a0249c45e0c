name: Android build

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - run: pip install flet==1.0.5 flet-cli==1.0.5
      - run: flet build apk --yes --verbose --no-rich-output
      - uses: actions/upload-artifact@v4
        with:
          name: table-companion-apk
          path: build/apk
          if-no-files-found: error
