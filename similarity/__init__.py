"""What is computed about a corpus. Other apps use it through four modules:

runs      ask for an analysis, and learn how fresh its results are
results   read what an analysis published
live      score any pair, or a draft that is not saved
profiles  the weights and term counts under which scores compare

`models` holds the published rows, and `engine` the arithmetic, which needs no Django. `run` is private.
"""
