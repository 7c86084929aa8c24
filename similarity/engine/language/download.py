"""Fetch one conda package, checked against its channel's SHA-256: download.py CHANNEL SPEC FOLDER

This is a process of its own because py-rattler's threads can crash the interpreter as it shuts down.
"""

import asyncio
import os
import sys
from pathlib import Path


async def download(channel: str, spec: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(cache_dir=folder / "index").query([channel], ["noarch"], [spec], recursive=False)
    records = [record for some in found for record in some if record.sha256]
    if not records:
        raise LookupError(f"the channel has no package {spec} with a checksum")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    # py-rattler returns the checksum of what it read, but does not compare it.
    checksum, _ = await download_and_extract(Client(), newest.url, folder / "package", newest.sha256)
    if checksum != newest.sha256:
        raise ValueError("the download does not have the SHA-256 that the channel lists")


if __name__ == "__main__":
    try:
        asyncio.run(download(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
    except Exception as error:
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
