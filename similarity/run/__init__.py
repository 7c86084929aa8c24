"""One analysis of a corpus. `analysis.perform` calls the steps in their order, and each step is a module."""
