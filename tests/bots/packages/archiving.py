"""Archives made the many ways that people make them."""

import io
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


class Link(str):
    """In place of a file's content: a symbolic link to this path."""
