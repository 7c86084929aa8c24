"""Moving, dropping and changing the rows of a table within its own file, one module for each kind of file."""
