"""Archives made the many ways that people make them."""

import io
import struct
import tarfile
import zipfile


def zipped(files, mode=0o100644, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o120777 if isinstance(content, Link) else mode) << 16
            archive.writestr(member, content, compression)
    return packed.getvalue()


def tarred(files, mode=0o644, compression="gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.mode = mode
            if isinstance(content, Link):
                member.type, member.linkname = tarfile.SYMTYPE, content
            elif name.endswith("/"):
                member.type = tarfile.DIRTYPE
            else:
                member.size = len(content)
            archive.addfile(member, io.BytesIO(content) if member.size else None)
    return packed.getvalue()


def elf(machine=62, kind=2, segments=(1,)):
    """Only the headers of a Linux executable: by default a static one for x86-64."""
    fields = (kind, machine, 1, 0x40_0000, 64, 0, 0, 64, 56, len(segments), 0, 0, 0)
    header = struct.pack("<16sHHIQQQIHHHHHH", b"\x7fELF\2\1\1", *fields)
    return header + b"".join(struct.pack("<II6Q", n, 5, 0, 0, 0, 64, 64, 0) for n in segments)


class Link(str):
    """In place of a file's content: a symbolic link to this path."""
