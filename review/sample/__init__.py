"""The sample of pairs that a threshold is measured on: drawing it for labelling, and what its verdicts say."""
