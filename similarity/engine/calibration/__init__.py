"""What labelled pairs say about a threshold, a ranking or the weights."""
