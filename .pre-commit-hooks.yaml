- id: ref-check
  name: ref-check
  description: Check the links from code to design documents.
  entry: ref-check --staged
  language: golang
  # A commit that only edits or deletes a document breaks references in files that it does not touch.
  always_run: true
  pass_filenames: false
