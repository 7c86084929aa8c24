"""Zip archives, opened within the limits."""

import io
import lzma
import zipfile
import zlib

from corpus.formats import limits
from corpus.formats.errors import FormatError

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Archive:
    """Only the members that are read count towards the limit, so media cost nothing."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise FormatError("The file is damaged or protected by a password: it is not a readable zip.") from error
        self.names = self._zip.namelist()
        self._unpacked = 0

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise FormatError(f"The archive has no {name}.")
        member = self._zip.getinfo(name)
        self._unpacked += member.file_size
        limits.within_size(self._unpacked, limits.MAX_UNPACKED_BYTES, "Unpacked, the file")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError(f"{name} is packed in an unusual way. Save the file again.")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE as error:
            raise FormatError(f"{name} in the archive is damaged or protected by a password.") from error
