#!/usr/bin/env python
from dittograph.cli import main

if __name__ == "__main__":
    main()
