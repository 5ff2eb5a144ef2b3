# `feedkeep init` writes this file. Run it again after an upgrade, or when the settings need a new secret.
# It keeps your schedule, and no other edit.
name: feedkeep

on:
  schedule:
    - cron: "23 */3 * * *"
  workflow_dispatch:
    inputs:
      url:
        description: A link to save
        required: false
        type: string
  push:
    branches: [main, master]
    paths: [feeds.opml, site_config.yaml, templates/**, .github/workflows/feedkeep.yml]

permissions: {}

jobs:
  # In no concurrency group: of the jobs that wait in one, GitHub cancels all but the last.
  save:
    if: ${{ inputs.url }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          # The newest commit: by default, a run that had to wait would start from an old one.
          ref: ${{ github.ref }}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install feedkeep
        run: |
          python -m pip install --constraint constraints.txt ".[apprise]"
      - name: Save the link
        id: add
        run: feedkeep add -- "$LINK_TO_SAVE"
        env:
          LINK_TO_SAVE: ${{ inputs.url }}
      - name: Commit and push
        id: sync
        # Also after a failure, a time-out or a cancelling: what was done until then is kept.
        if: ${{ always() && steps.add.outcome != 'skipped' }}
        run: feedkeep sync

  update:
    needs: save
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    concurrency: feedkeep-update
    permissions:
      contents: write
      pages: read
    outputs:
      upload: ${{ steps.upload.outcome }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The newest commit: by default, a run that had to wait would start from an old one.
          ref: ${{ github.ref }}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install feedkeep
        run: |
          python -m pip install --constraint constraints.txt ".[apprise]"
      # Saved only if the job succeeds, so it never knows of a fetch that was not pushed.
      - uses: actions/cache@v6
        with:
          path: .cache
          key: feedkeep-update-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: feedkeep-update-
      - name: Fetch and notify
        id: fetch
        timeout-minutes: 320
        run: feedkeep fetch
      - name: Commit and push
        id: sync
        # Also after a failure, a time-out or a cancelling: what was done until then is kept.
        if: ${{ always() && steps.fetch.outcome != 'skipped' }}
        run: feedkeep sync
      - name: Is Pages on? If not, the site is left out
        id: pages
        if: ${{ !cancelled() && steps.sync.outcome == 'success' }}
        uses: actions/configure-pages@v6
        continue-on-error: true
      - name: Render
        id: render
        if: ${{ !cancelled() && steps.pages.outcome == 'success' }}
        run: feedkeep render
      - id: upload
        if: ${{ !cancelled() && steps.render.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: update
    if: ${{ !cancelled() && needs.update.outputs.upload == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: feedkeep-deploy
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
