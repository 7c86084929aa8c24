"""From tags to scores, and from scores to neighbours, linkages and families."""
