- id: dittograph
  name: dittograph scan
  description: Fail a commit that adds a conflict or a duplicate to a bank of exercises.
  entry: dittograph scan --quiet
  language: python
  # A new exercise may repeat one in a file that did not change, so the hook reads all that dittograph.toml names.
  pass_filenames: false
  always_run: true
