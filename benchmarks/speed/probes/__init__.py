"""Programs that run inside the product, each in a process of its own, on the data folder that is being measured."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "dittograph.settings"
django.setup()
