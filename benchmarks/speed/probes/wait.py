"""Wait until the workers have finished the run that the import queued."""

import sys
import time

from similarity.models import Run

run = Run.objects.get()
while run.is_pending:
    time.sleep(0.2)
    run.refresh_from_db()
sys.exit(run.error or 0)
